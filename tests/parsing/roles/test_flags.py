import pyarrow as pa
import pytest

from tests.engine.lists import mailing
from workbench.core.roles import Role
from workbench.parsing.notes.flags import flag_of, read_flag
from workbench.parsing.notes.vocabulary import Channel
from workbench.parsing.roles.flags import looks_like_suppression, stop_roles


def guessed(heading, cells=("Y", "N", "")):
    table = pa.table({"Name": ["Ann Lowe"] * len(cells), heading: list(cells)})
    return stop_roles(table, ("Name", heading)).get(heading, Role.IGNORE)


def read_as(heading):
    role = guessed(heading)
    channels = flag_of(heading, role).channels
    return f"{role} {channels.name.lower()}" if channels and role is not Role.IGNORE else str(role)


HEADINGS = {
    "deceased": """Deceased, is_deceased, IsDeceased, Date of Death, DOD, Death Date, Deceased Date, DECEASED_FLAG,
        Dead, Deceased?, Deceased (Y/N), npsp__Deceased__c, CnBio_Deceased, Died, deceaseddate, Year of death, נפטר,
        תאריך פטירה, Is Deceased, RIP""",
    "gone_away": """Gone Away, GoneAway, gone_away_flag, Bad Address, NCOA/RTS, RTS, Undeliverable, Moved,
        Invalid Address, Has No Valid Addresses, Return to Sender, Gone Away Date, Address Unknown Gone Away, Returned,
        gonenoaddress, דואר חוזר""",
    "gone_away post": "Returned Mail, Mail Returned",
    "gone_away email": "Email Bounced, Hard Bounce",
    "opt_out": """Opt Out, Opted Out, optout, is_opt_out, Unsubscribed, Do Not Contact, Do Not Solicit, No Contact,
        Suppress, npsp__Do_Not_Contact__c, DNC, Marketing Opt Out, No Marketing, Opt-out date, GDPR Opt Out, Exclude,
        הסרה מדיוור""",
    "opt_out post": """Do Not Mail, DoNotMail, DONOTMAIL, do_not_mail, DNM, No Mail, Mail Opt Out, donotpostalmail, MPS,
        Do not allow Mails, Postal Opt-Out, Stop Mail, Do Not Post, Exclude from mailings, Don't mail, No Direct Mail,
        Mail Suppression, donotbulkpostalmail""",
    "opt_out email": """Email Opt Out, HasOptedOutOfEmail, Do Not Email, donotbulkemail, Requests no email, No Email,
        Unsubscribed from all email, E-mail Opt-Out""",
    "opt_out phone": "Do Not Phone, DoNotCall, TPS, No Calls, Phone Opt Out",
    "opt_out other": "Do Not SMS, HasOptedOutOfFax, do_not_trade, Raffle opt out",
    "opt_in": """Opt In, Consent, Marketing Consent, Accepts Marketing, GDPR Consent, OK to Contact, Contactable,
        Can Contact, Permission to contact, Alive, Valid Address, אישור דיוור, Consent Given""",
    "opt_in post": """Mail OK, Postal Consent, OK to mail, Mailable, Post, Consent - Post, Allow Mail, Send Mail,
        Opt in post, Mailing List, Contact by Post, MailOK, Direct Mail Opt In""",
    "opt_in email": "Email Consent, Accepts Email Marketing, Email Opt In, Subscribed, Newsletter, Email OK",
    "opt_in other": "Accepts SMS Marketing, Photo Consent, Gift Aid Consent",
    "notes": "Notes, Status, Comments, Solicit Codes, Donor Notes, Member Status, Remarks, הערות, Contact Preference",
    "notes email": "Email Status",
    "ignore": """Spouse Deceased, Partner Date of Death, Deceased Source, Parental Consent, Order Status,
        Marital Status, Date Moved, Item Returned, NCOA Date, No of Calls, Contact, Active, Postcode, Phone No,
        Contact No, Mailing Address, Gift Aid, Last Contact, Delivery Notes, Spouse Status, Donor, No, Mailing Date,
        Post Town, Estate, Late, Block, Email Verified, Primary Contact, Stop No, Cancelled""",
}


def test_headings():
    wanted = {heading.strip(): role for role, headings in HEADINGS.items() for heading in headings.split(",")}
    assert {heading: found for heading, role in wanted.items() if (found := read_as(heading)) != role} == {}


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("Email", ["ann@example.org", ""], Role.IGNORE),
        ("Email", ["", ""], Role.IGNORE),
        ("Phone", ["0", "0"], Role.IGNORE),
        ("Mobile", ["t", "f"], Role.IGNORE),
        ("Unsubscribed", ["ann@example.org", "tom@example.org"], Role.IGNORE),
        ("No Calls", ["3", "12", "0", "7"], Role.IGNORE),
        ("Mail Stop", ["Y", "N", ""], Role.OPT_OUT),
        ("MailStop", ["B14", "220", ""], Role.IGNORE),
        ("Deceased", ["", ""], Role.DECEASED),
        ("Do Not Mail", ["Complaint", ""], Role.OPT_OUT),
        ("Mail Preference", ["Yes", "No"], Role.OPT_IN),
        ("Mail Preference", ["Quarterly", "No mail"], Role.NOTES),
        ("Code", ["VIP", "DNM"], Role.NOTES),
        ("Mail", ["Allow", "Do Not Allow"], Role.OPT_IN),
        ("Category", ["Donor", "Member", "Deceased"], Role.NOTES),
        ("Category", ["Donor", "Member", "Returned"], Role.IGNORE),
        ("Department", ["Sales", "Returned Mail"], Role.IGNORE),
    ],
)
def test_the_cells_must_bear_a_heading_out(heading, cells, role):
    assert guessed(heading, cells) is role


@pytest.mark.parametrize(
    ("heading", "stopping", "passing", "unknown"),
    [
        (
            "Deceased",
            "Y|yes|1|-1|1.0|TRUE|x|✓|04/03/2025|2025-03-04T00:00:00Z|3 Mar 2021|March 2021|2019|45123|Deceased|D|כן|"
            "Yes - 2021|Y (per son)|.T.|3/4/21|March 3, 2021|Mar-21",
            "|N|no|0|FALSE|-|n/a|NULL|0000-00-00|01/01/1900|Alive|Not deceased|לא|Husband deceased|0.0|/  /|Unknown",
            "?|maybe|see file|2|Yes - husband",
        ),
        (
            "Do Not Mail",
            "Y|DNM|Do not mail|Do Not Allow|Opted out|No mail",
            "N|Allow|OK to mail|Do not phone",
            "ask Jo",
        ),
        ("Opt Out", "Y|All|Post|Email; Post", "Email|Phone, SMS|Opted in", "maybe"),
        (
            "Mail OK",
            "N|No|0|false|Opted out|Refused|Withdrawn|Unsubscribed|No - complained|Not opted in|Declined",
            "|Y|x|Opted in|Granted|Pending|Not asked|01/02/2020|Yes - no calls|Unknown",
            "maybe",
        ),
    ],
)
def test_the_ways_in_which_cells_answer(heading, stopping, passing, unknown):
    flag = flag_of(heading, guessed(heading))

    def answer(cell):
        notes = read_flag(cell, flag)
        return None if notes is None else any(note.channels & Channel.POST and not note.subject for note in notes)

    wanted = {
        cell: says for says, cells in ((True, stopping), (False, passing), (None, unknown)) for cell in cells.split("|")
    }
    assert {cell: answer(cell) for cell in wanted if answer(cell) != wanted[cell]} == {}


def test_a_suppression_file_is_known_by_its_name():
    plain = mailing(["Ann Lowe"], "full_name")
    stops = (
        "deceased_goneaway.csv optouts.xlsx Unsubscribed-2024.csv DNM.txt mps_march.csv Returns.csv DoNotMailList.csv"
    )
    others = "donors.csv stamps.csv shops.csv donors_minus_deceased.csv maillist.csv"
    assert [name for name in f"{stops} {others}".split() if looks_like_suppression(name, plain)] == stops.split()


@pytest.mark.parametrize(
    ("rows", "wanted"), [(["Y |", "| Gone away"], True), (["Y |", "N | Active"], False), (["| Wife died"], False)]
)
def test_a_suppression_file_is_known_by_a_flag_on_every_row(rows, wanted):
    assert looks_like_suppression("list.csv", mailing(rows, "Deceased=deceased|Status=notes")) is wanted
