import re

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.roles import Role
from workbench.parsing.notes.columns import clean
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes, sign_of_notes
from workbench.parsing.notes.vocabulary import Channel, vocabulary
from workbench.parsing.text.words import WordList

LETTERS = {Role.DECEASED: "D", Role.GONE_AWAY: "G", Role.OPT_OUT: "O"}


def letters(notes, channel=Channel.POST):
    """One for each cause that is plainly the row's own, with any half."""
    own = [note for note in notes if note.channels & channel and not (note.subject and note.subject.is_person)]
    return "".join(sorted({f"{LETTERS[note.cause]}{note.half or ''}" for note in own})) or "-"


def said(cells, place, channel=Channel.POST, words=None):
    """For each cell, its rest and its letters."""
    cleaned = clean(pa.array(cells), place, words or vocabulary())
    notes = (cleaned.notes.get(code, ()) for code in cleaned.cells.codes.tolist())
    return [(cleaned.cells.at(row), letters(one, channel)) for row, one in enumerate(notes)]


def misread(place, table, channel=Channel.POST):
    """Each line is `causes > the rest`, or `causes` where the rest does not matter, then cells split by ¦."""
    wrong = {}
    for line in re.split(r"\n(?=    \S)", table.strip("\n")):
        wanted, *cells = (part.strip() for part in line.split("¦"))
        causes, _, rest = (part.strip() for part in wanted.partition(">"))
        for cell, found in zip(cells, said(cells, place, channel), strict=True):
            if found != ({"": found[0], "same": cell}.get(rest, rest), causes):
                wrong[cell] = found
    return wrong


def test_a_word_with_an_everyday_sense_needs_a_date_and_no_other_subject():
    table = """
    D ¦ Passed 2021 ¦ passed in March 2019 ¦ Passed - 12/03/21 ¦ Daughter rang, passed 3 June 2021
        ¦ She passed last year ¦ He has passed ¦ Passed last winter ¦ Passed in June ¦ Passed peacefully 2020
        ¦ Met her husband, she died in May
    - ¦ Passed ¦ Passed 85 ¦ Passed 2021 audit ¦ Driving test: passed 2021 ¦ DBS passed 2021 ¦ Husband passed 2021
        ¦ She passed her exams ¦ Passed to finance 2021 ¦ Passed to Jan 3/4/21 ¦ Sat Grade 8, she passed
        ¦ Lost her mother, she passed in 2020 ¦ Nursed her husband for years. He died in May
    """
    assert not misread(Place.NOTES, table.rstrip())


def test_a_clause_with_its_own_verb_is_not_part_of_a_refusal():
    table = """
    - ¦ No calls, contact by post ¦ Do not phone, contact via post or email ¦ No calls, all contact by letter or email
    O ¦ No calls, emails or post ¦ Do not phone, email or contact by post ¦ No contact by phone, by email or by post
    """
    assert not misread(Place.NOTES, table.rstrip())


def test_notes_in_a_name():
    table = """
    D > Mrs Ivy Crane ¦ Mrs Ivy Crane (deceased) ¦ Mrs Ivy Crane - DECEASED ¦ Mrs Ivy Crane deceased 3/4/2021
        ¦ Mrs Ivy Crane (died 2024) ¦ Mrs Ivy Crane RIP ¦ Mrs Ivy Crane R.I.P. ¦ Mrs Ivy Crane (dec.)
        ¦ Mrs Ivy Crane dec ¦ Mrs Ivy Crane Dec'd ¦ Mrs Ivy Crane [Dcsd] ¦ **DECEASED** Mrs Ivy Crane
        ¦ DECEASED - Mrs Ivy Crane ¦ The Late Mrs Ivy Crane ¦ Late Mrs Ivy Crane ¦ Estate of Mrs Ivy Crane
        ¦ Exors of the late Mrs Ivy Crane ¦ The Executors of Mrs Ivy Crane ¦ Mrs Ivy Crane, deceased
        ¦ Mrs Ivy Crane (passed away March 2020) ¦ Mrs Ivy Crane (dead) ¦ Mrs Ivy Crane † ¦ RIP Mrs Ivy Crane
        ¦ Mrs Ivy Crane has died ¦ Mrs Ivy Crane Rip ¦ Mrs Ivy Crane died in hospital last year
        ¦ Mrs Ivy Crane (Estate of) ¦ Mrs Ivy Crane (late) ¦ Personal Representatives of Mrs Ivy Crane
        ¦ Mrs Ivy Crane (deceased, per daughter) ¦ Mrs Ivy Crane (Dec 2019) ¦ Mrs Ivy Crane (son advised deceased)
        ¦ In memory of Mrs Ivy Crane ¦ Mrs Ivy Crane *RIP* ¦ Mrs Ivy Crane/deceased
        ¦ The Estate of the Late Mrs Ivy Crane ¦ Mrs Ivy Crane (sadly passed away) ¦ Mrs Ivy Crane (DOD 1/2/20)
        ¦ To the Executors of Mrs Ivy Crane ¦ Mrs Ivy Crane (Decd.) ¦ Mrs Ivy Crane-DECEASED
        ¦ Mrs Ivy Crane (d. 2019) ¦ Mrs Ivy Crane d.2019 ¦ Mrs Ivy Crane - passed ¦ Mrs Ivy Crane (passed 2021)
        ¦ Mrs Ivy Crane Estate ¦ Mrs Ivy Crane's Estate ¦ Mrs Ivy Crane (Estate) ¦ Representative(s) of Mrs Ivy Crane
        ¦ The Executor(s) of the late Mrs Ivy Crane ¦ Personal Representative(s) of Mrs Ivy Crane ¦ Mrs Ivy Crane-died
        ¦ Mrs Ivy Crane passed 2021 ¦ Mrs Ivy Crane (✝) ¦ Mrs Ivy Crane (+ 2021) ¦ Mrs Ivy Crane (1931–2020)
    - > same ¦ Ivy Crane (+) ¦ Ivy Crane (+1) ¦ Ivy Crane (1998-2020) ¦ Ivy Crane (DBS passed 2021)
        ¦ Ivy Crane (1959-2001) ¦ Ivy Crane, Organist (1951-2020) ¦ Ivy Crane (1951-2020) Organist
        ¦ Crane & Sons (1931-2020) ¦ Grace Choral Society (1931-2020) ¦ Tom and Ivy Crane (1955-2020)
    D ¦ Ivy Crane 1919-1998 ¦ Crane, Ivy (12.3.1931 - 4.5.2020)
    D1 ¦ Tom Crane (1931-2020) & Ivy Crane
    D > Kit Page ¦ Kit Page Estate ¦ Estate of Kit Page
    D ¦ Estate of J Hale c/o Brown LLP ¦ Estate of John Hale, Brown & Co ¦ Executors of Mr John Hale Trust
    D > Imo Hale ¦ Imo Hale (deceased)
    D > Ann Died-Smith ¦ Ann Died-Smith (died)
    O > Ivy Crane ¦ Ivy Crane (remove) ¦ Ivy Crane - REMOVE ¦ Ivy Crane (exclude 2021)
    - > same ¦ Mrs Ann Died-Smith ¦ ANN DIED-SMITH ¦ Ann Smith-Died ¦ Holkham Estate ¦ Victoria Park Estate
        ¦ Tom Hale Real Estate ¦ Estate Planning Group ¦ Real Estate of Texas ¦ Estate of Grace Foundation
        ¦ Royal Tarvin Singers (RTS) ¦ Ivy Crane (duplicate, remove) ¦ Ivy Crane (DBS passed)
    - ¦ Ivy Crane (passed to legacy team) ¦ Ivy Crane (husband passed) ¦ Ivy Crane (do not remove)
    D > MR J CRANE ¦ MR J CRANE RIP ¦ MR J CRANE DECD ¦ THE LATE MR J CRANE ¦ EXORS MR J CRANE ¦ MR J CRANE (DEC)
    D > Crane, Ivy ¦ Crane, Ivy (deceased) ¦ Crane, Ivy deceased ¦ Crane, Ivy, Estate of
    D > Father John Brown ¦ Father John Brown (deceased) ¦ The late Father John Brown ¦ Father John Brown RIP
    D > Mr John Husband ¦ Mr John Husband (deceased)
    D > Wei He ¦ Wei He deceased
    O > Ivy Crane ¦ Ivy Crane DNM ¦ Ivy Crane (opt out) ¦ Ivy Crane (do not solicit) ¦ Ivy Crane DONOTMAIL
        ¦ Ivy Crane - DO NOT MAIL ¦ DO NOT MAIL Ivy Crane ¦ Ivy Crane (no mail) ¦ Ivy Crane NO MAIL ¦ Ivy Crane (MPS)
        ¦ Ivy Crane (don't contact) ¦ Ivy Crane (do not phone, email or write) ¦ Ivy Crane (no further contact)
        ¦ Ivy Crane - remove from mailing list ¦ Ivy Crane (email only) ¦ Ivy Crane (unsubscribed)
        ¦ Ivy Crane do-not-mail ¦ Ivy Crane (opted out by phone) ¦ Ivy Crane (no contact except by email)
        ¦ Ivy Crane please do not mail ¦ Ivy Crane (not to be contacted) ¦ Ivy Crane ***STOP MAIL***
        ¦ Ivy Crane (do not mail or call) ¦ Ivy Crane (DNC) ¦ Ivy Crane (husband deceased, do not mail)
        ¦ Ivy Crane (do not send) ¦ Ivy Crane OPTED OUT 2021
    G > Ivy Crane ¦ Ivy Crane (gone away) ¦ Ivy Crane GONEAWAY ¦ Ivy Crane (moved) ¦ Ivy Crane - RTS ¦ Ivy Crane (G/A)
        ¦ Ivy Crane (left the company) ¦ Ivy Crane (mail returned) ¦ Ivy Crane (no longer at this address)
    - > Mrs Ivy Crane ¦ Mrs Ivy Crane (husband deceased) ¦ Mrs Ivy Crane (widow of John, deceased)
        ¦ Mrs Ivy Crane widow of the late John Crane ¦ Mrs Ivy Crane - husband died 2019 ¦ Mrs Ivy Crane (not deceased)
        ¦ Mrs Ivy Crane (in memory of John) ¦ Mrs Ivy Crane (do not contact by phone) ¦ Mrs Ivy Crane (opted out of SMS)
        ¦ Mrs Ivy Crane (no email) ¦ Mrs Ivy Crane (do not call) ¦ Mrs Ivy Crane (TPS)
        ¦ Mrs Ivy Crane (deceased husband) ¦ Mrs Ivy Crane, wife of the late Tom Crane
        ¦ Mrs Ivy Crane (opted out, opted back in) ¦ Mrs Ivy Crane (post only)
        ¦ Mrs Ivy Crane (executor of John Crane deceased) ¦ Mrs Ivy Crane (marked deceased in error)
        ¦ Mrs Ivy Crane (no contact except by post) ¦ Mrs Ivy Crane husband deceased ¦ Mrs Ivy Crane (spouse: deceased)
        ¦ Mrs Ivy Crane (email opt out) ¦ Mrs Ivy Crane (Husband RIP) ¦ Mrs Ivy Crane (no raffle tickets)
        ¦ Mrs Ivy Crane (unsubscribed from email) ¦ Mrs Ivy Crane (son moved away) ¦ Mrs Ivy Crane (Mr Crane deceased)
        ¦ Mrs Ivy Crane (late husband Tom) ¦ Mrs Ivy Crane (wife of late Tom)
    - > Crane ¦ Widow of the late John Crane ¦ The Family of the late John Crane
    - > same ¦ Rip Torn ¦ Mr Rip Taylor ¦ Rip Van Winkle ¦ Dec Murphy ¦ Anna Dec ¦ Dec, Anna ¦ MRS ANNA DEC
        ¦ Mr John Late ¦ Late, John ¦ Mr John Death ¦ Mr D N M Patel ¦ Mr DNM Patel ¦ R.I.P. Smith ¦ Emily Post
        ¦ Mr A Rip ¦ Jin No ¦ Mrs Ivy Crane (widow) ¦ Mr Tom Hale (Executor) ¦ Bruno Mailer ¦ Gone Away Travel Ltd
        ¦ Dr No ¦ Mr Al Call ¦ Anna Maria Dec ¦ The Estate Manager ¦ Mr Ken Ring ¦ Do Van Minh ¦ Mr John Dead
        ¦ Mr G A Smith ¦ Mrs Jo Dod
        ¦ Mr D. Roe ¦ Patel DNM ¦ John Smith MPS ¦ John Smith, MPS
    D1 > Mr John and Mrs Mary Hale ¦ Mr John (deceased) and Mrs Mary Hale ¦ The late Mr John and Mrs Mary Hale
        ¦ Mr John RIP and Mrs Mary Hale
    D1 > John Hale & Mary Hale ¦ John Hale (dec'd) & Mary Hale ¦ John Hale deceased & Mary Hale
    D2 > Mary Hale and John Hale ¦ Mary Hale and the late John Hale ¦ Mary Hale and John Hale (deceased)
    D2 > Walter and Irene Sobczak ¦ Walter and Irene (deceased) Sobczak
    O1 > Tom and Ann Hale ¦ Tom (opted out) and Ann Hale
    D > Mr and Mrs Hale ¦ Mr and Mrs Hale (deceased) ¦ The late Mr and Mrs Hale ¦ Mr and Mrs Hale (both deceased)
    """
    assert misread(Place.NAME, table) == {}


def test_notes_in_part_of_a_name():
    table = """
    D > Crane ¦ Crane (deceased) ¦ Crane RIP ¦ Crane dec'd ¦ The late Crane ¦ Crane (dec)
    O > Crane ¦ Crane DNM ¦ Crane - do not mail
    D1 > John & Mary ¦ John (deceased) & Mary
    D2 > John & Mary ¦ John & Mary (deceased)
    - > same ¦ Late ¦ Dec ¦ Rip ¦ Death ¦ Post ¦ DEC ¦ Husband ¦ No ¦ Noyes ¦ Noring ¦ MPS ¦ DNM ¦ NIXIE ¦ No Ok
        ¦ rip0on ¦ Died-Smith ¦ Holkham Estate
    """
    assert misread(Place.NAME_PART, table) == {}
    assert misread(Place.TITLE, "    D ¦ The Late Mr ¦ Late ¦ RIP ¦ Dec'd ¦ Exors of\n    - > same ¦ Mr ¦ Father") == {}


def test_notes_in_an_address():
    table = """
    G > 14 High Street ¦ GONE AWAY, 14 High Street ¦ 14 High Street - RETURNED MAIL ¦ **Gone Away** 14 High Street
        ¦ NOT KNOWN AT THIS ADDRESS, 14 High Street ¦ 14 High Street (moved) ¦ Gone Away 14 High Street
        ¦ 14 High Street RTS ¦ 14 High Street (undeliverable) ¦ 14 High Street, return to sender ¦ RTS - 14 High Street
        ¦ 14 High Street - bad address ¦ 14 High Street (mail returned 3/4/21) ¦ 14 High Street gone away 2019
        ¦ 14 High Street (moved, no forwarding address) ¦ 14 High Street - MOVED ¦ 14 High Street (G/A)
    G > Rose Cottage ¦ Gone away Rose Cottage ¦ GONE AWAY Rose Cottage
    G ¦ MOVED ¦ Gone Away ¦ RTS ¦ Addressee unknown ¦ Returned
    D > 14 High Street ¦ DECEASED 14 High Street ¦ 14 High Street (deceased)
    D > Rose Cottage ¦ Deceased Rose Cottage
    O > 14 High Street ¦ DO NOT MAIL 14 High Street ¦ 14 High Street (no mail) ¦ 14 High Street - do not use
        ¦ 14 High Street (duplicate, do not send)
    - > 14 High Street ¦ 14 High Street (DUPLICATE - DO NOT USE) ¦ 14 High Street dupe do not use
    - > same ¦ Gone Away Farm, Hunt Lane ¦ 8 Goneaway Lane ¦ PO Box 41 (no mail delivery to street) ¦ Dead End Lane
        ¦ 3 Rip Van Winkle Drive ¦ No 1 Post Office Road ¦ Unit 4, Trading Estate ¦ Atlanta, GA ¦ GA
        ¦ Bus Stop Post Office ¦ Deceased Estates Team, PO Box 9 ¦ Returned Mail Centre ¦ 12 Late Broads
        ¦ Gone Away Hunt Cottage ¦ Mail Stop 5 ¦ 4 Dead Lane ¦ GONE AWAY FARM ¦ 9 Rip Rap Road ¦ Flat 2 (no letter box)
        ¦ c/o Tom Hale ¦ No Mans Land ¦ Dec House ¦ RTS House ¦ 5 Died Road ¦ MPS Building, 4 Mill Road
        ¦ The Old Post House ¦ DNS House
    """
    assert misread(Place.ADDRESS, table) == {}


def test_notes_in_a_company_or_job():
    table = """
    G > Harlow Tools Ltd ¦ Harlow Tools Ltd (ceased trading) ¦ Harlow Tools Ltd - GONE AWAY
        ¦ Harlow Tools Ltd (dissolved) ¦ Harlow Tools Ltd in liquidation ¦ CEASED TRADING Harlow Tools Ltd
    G > Hale & Son ¦ Hale & Son gone away
    O > Harlow Tools ¦ Harlow Tools (do not mail) ¦ Harlow Tools DO NOT CONTACT ¦ Harlow Tools (DNM)
    - > same ¦ Gone Away Travel Ltd ¦ Deceased Estates Manager ¦ Deceased Customer Services ¦ Head of Returned Mail
        ¦ The Late Shop ¦ Real Estate of Texas ¦ One Stop Marketing ¦ Dead Sea Salts ¦ Rip Curl ¦ RTS Logistics ¦ MPS
        ¦ Harbord Bank (Deceased Estates) ¦ The Grateful Dead ¦ No Contact Boxing Club ¦ Stop Press ¦ Goneaways Travel
        ¦ Hale & Co (Mail Order) ¦ Smith DNS ¦ DNC Holdings ¦ Moved Removals ¦ Bounce ¦ Opt Out Solutions ¦ Estate Agent
        ¦ Fire Suppression ¦ Manager, Deceased Accounts ¦ Executor Services ¦ Returned Services League ¦ Acme (RTS) Ltd
        ¦ The Late Late Show ¦ Harlow MPS ¦ DNS ¦ Undeliverable Mail Clerk ¦ Royal Tarvin Society (RTS)
        ¦ Rivers of the Tay Society (RTS) ¦ Dales and Northern Museum Ltd (DNM) ¦ Estate of Mind ¦ Tom Hale Estate
        ¦ Estate of Grace Foundation ¦ Representatives of Local Government ¦ Estate of the Art Interiors
    G > Harlow Tools ¦ Harlow Tools (RTS)
    """
    assert misread(Place.ORGANISATION, table) == {}


def test_a_notes_column():
    table = """
    D ¦ Deceased ¦ DECEASED ¦ Died 3 March 2021 ¦ Passed away last year ¦ Daughter advised deceased ¦ RIP ¦ Dead ¦ dec'd
        ¦ Son rang to say mum has died ¦ Deceased per daughter ¦ Wife called, he has passed away ¦ Sadly died in May.
        ¦ Letter from son - deceased ¦ Lapsed; deceased ¦ Deceased - wife informed us ¦ Notified of death
        ¦ Deceased: yes ¦ Major donor. Died 2020, left a legacy ¦ Lived with daughter, died 2021 ¦ Estate of
        ¦ Donor is now dead ¦ Informed by neighbour that she died ¦ Date of death 1/2/2020 ¦ Inactive - Deceased
        ¦ Deceased? ¦ נפטר ¦ ז"ל ¦ Husband died 2015. She passed away 2022. ¦ Reported deceased ¦ No longer with us
        ¦ Death notified 3/4/21
    O ¦ Do not mail ¦ DNM ¦ Do Not Contact ¦ Asked to be removed from the mailing list ¦ No mail please ¦ Opted out
        ¦ Does not want any more post ¦ Unsubscribed ¦ Do not solicit ¦ No further contact ¦ Stop all mailings
        ¦ No appeals ¦ Requested no contact ¦ Please remove from list ¦ Daughter asked us to stop mailing ¦ Email only
        ¦ Mail: no ¦ Do not email, do not mail ¦ No longer wishes to receive mailings ¦ Opted in 2019, opted out 2022
        ¦ MPS registered ¦ Do not mail; email OK ¦ Complained - do not write again ¦ Consent withdrawn
        ¦ Doesn't wish to be contacted ¦ Husband deceased. Do not mail. ¦ Do not send anything
        ¦ Lives with son, do not mail ¦ Take off mailing list ¦ No post or phone ¦ Suppressed ¦ לא לשלוח דואר
        ¦ Not to be mailed ¦ do_not_mail ¦ Do not mail complained twice ¦ Contact by email only ¦ Mailing stopped
        ¦ No mail as she is in a home ¦ Opted out of all marketing ¦ Wants no more letters ¦ No marketing
        ¦ Take her off the list ¦ Please don't send any more
    G ¦ Gone away ¦ Mail returned 3/4/21 ¦ RTS ¦ Moved ¦ Moved, no forwarding address ¦ Returned mail ¦ GA ¦ Bad address
        ¦ No longer at this address ¦ Undeliverable ¦ Returned to sender ¦ Has moved ¦ Gone away, no new address
        ¦ Christmas card returned to sender ¦ Moved abroad ¦ Not at this address ¦ דואר חוזר ¦ Ceased trading
        ¦ Moved 2019 ¦ Gone away - not traced ¦ Post returned, addressee unknown
    - ¦ Active ¦ Lapsed ¦ Husband deceased ¦ Wife died 2019 ¦ Gift in memory of late husband ¦ Widow of John, deceased
        ¦ Not deceased ¦ Marked deceased in error ¦ Deceased: no ¦ Her dog died ¦ Do not phone ¦ No email ¦ Do not call
        ¦ Opted out of email ¦ Opted out 2019, opted back in 2021 ¦ Did not receive mailing ¦ No contact since 2019
        ¦ Moved to monthly giving ¦ Gone away - new address added ¦ Phone line dead ¦ Late payer ¦ Renewal: Dec
        ¦ Do not send flowers ¦ No raffle tickets ¦ Do not email, OK to post ¦ Do not remove from mailing list
        ¦ Gone away on holiday until June ¦ Asked what happens if deceased ¦ Works in deceased estates ¦ Email bounced
        ¦ Spouse - deceased ¦ Deceased (husband) ¦ Donated after her mother passed away ¦ No contact details
        ¦ Could not contact ¦ Returned call ¦ Email undeliverable ¦ Prefers email ¦ Post only ¦ Do not mail: N
        ¦ Son has moved away ¦ Do not mail husband ¦ Previous occupant deceased ¦ Wrong number ¦ Not opted out
        ¦ בעלה נפטר ¦ Do not contact by phone or email ¦ Husband (John) died in 2020 ¦ Rang to say her husband has died
        ¦ Dec 2019 ¦ No calls after 6pm ¦ Do not contact - post OK ¦ Executor of her late father's estate
        ¦ Unsubscribed (email) ¦ Deceased's daughter ¦ Item returned for refund ¦ In memory of John Hale, died 2020
        ¦ Stopped direct debit ¦ Lost her husband, who died in May ¦ Reported deceased but is alive ¦ Cancelled order
        ¦ No phone, mail only ¦ Mother-in-law deceased ¦ Removed duplicate ¦ Do not share data ¦ Not contacted yet
        ¦ Please stop calling ¦ Legacy pledger: will leave gift when she has died ¦ Not OK ¦ No use
        ¦ Not receiving mail ¦ Wife opted out
        ¦ Do not mail receipts ¦ Email bounced, undeliverable ¦ Email returned - invalid address ¦ Passed ¦ Estate
        ¦ Tribute gift IMO Tom Hale (deceased) ¦ Duplicate - remove ¦ Helps the families of deceased seafarers
    G ¦ Email bounced, gone away ¦ Letter sent, undeliverable ¦ Email bounced. Undeliverable
        ¦ Prefers email, bad address
    O ¦ Remove ¦ REMOVE 3/4/21
    D ¦ Informed of deceased status
    """
    assert misread(Place.NOTES, table) == {}


@pytest.mark.parametrize(
    ("channel", "table"),
    [
        (
            Channel.EMAIL,
            "    O ¦ Do not email ¦ Unsubscribed ¦ Post only ¦ No e-mails\n    G ¦ Email bounced ¦ Hard bounce",
        ),
        (
            Channel.EMAIL,
            "    - ¦ Do not mail ¦ Gone away ¦ Do not phone ¦ Email only\n    D ¦ Died\n    G ¦ Ceased trading",
        ),
        (
            Channel.EMAIL,
            "    O ¦ complained ¦ Spam complaint ¦ Marked as spam ¦ Flagged as junk ¦ Abuse complaint ¦ spam\n"
            "    - ¦ Complained about parking ¦ She complained ¦ Check spam folder ¦ Not spam",
        ),
        (Channel.PHONE, "    O ¦ TPS ¦ Do not call ¦ Do not contact\n    - ¦ No post ¦ No texts\n    G ¦ Wrong number"),
    ],
)
def test_a_note_stops_its_own_channel(channel, table):
    assert misread(Place.NOTES, table, channel) == {}


def test_a_project_adds_and_removes_phrases():
    words = vocabulary(WordList("exclusions", ("In prison", "Moved to Spain"), ("Deceased", "Do not mail")))
    cells = ("Ann Lowe (in prison)", "Ann Lowe moved to spain", "Ann Lowe (deceased)", "Ann Lowe (do not mail)")
    assert [causes for _, causes in said(cells, Place.NAME, words=words)] == ["O", "G", "-", "-"]


def test_entities_and_garbled_letters_are_mended():
    typed = ["Hale &amp; Son", "JosÃ© GarcÃ­a", "O&#39;Neill", "Oâ€™Neill", "Ren√©e", "Åsa Öberg", "AT&T; R&D"]
    mended = ["Hale & Son", "José García", "O'Neill", "O’Neill", "Renée", "Åsa Öberg", "AT&T; R&D"]
    assert clean(pa.array(typed), Place.NAME, vocabulary()).cells.text().to_pylist() == mended


WORDS = (
    "deceased died RIP dec the late estate of do not no mail phone email only husband wife and & Mr Ivy Crane opted out"
)
PIECES = st.sampled_from([*WORDS.split(), "gone away", "stop", "OK", "per", "rang", "3/4/21", "נפטר", *"()-,.*:/†"])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=9).map(" ".join), st.sampled_from(Place))
def test_any_text_is_read_and_the_cheap_test_misses_no_note(text, place):
    reading = read_notes(text, place, vocabulary())
    assert set(reading.rest) <= {*text, " "}
    if reading.notes and text.replace("†", "").isascii():
        assert pc.match_substring_regex(pa.array([text]), sign_of_notes(place, vocabulary()))[0].as_py()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(["Mr Arthur Pell", "Ivy Crane", "Dr A B Okoro", "Mrs Mary-Jo O'Neill", "Emily Call"]),
    st.sampled_from(["deceased", "Gone away", "do not mail", "opted out", "died 2020", "returned mail", "DNM"]),
    st.sampled_from(["{} ({})", "{} - {}", "{} [{}]", "{}, {}", "{} **{}**", "{} {}", "({1}) {0}"]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_a_note_is_found_and_taken_out_however_it_is_set_off(name, note, form, case):
    reading = read_notes(case(form.format(name, note)), Place.NAME, vocabulary())
    alone = read_notes(note, Place.NOTES, vocabulary())
    assert (reading.rest, letters(reading.notes)) == (case(name), letters(alone.notes))
