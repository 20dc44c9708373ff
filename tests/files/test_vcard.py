import quopri
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.exports import vcards
from tests.files.lists import load, load_text, notes, rows, write
from workbench.core.errors import InputError


def cards(loaded):
    return [{heading: cell for heading, cell in row.items() if cell} for row in loaded.mailing.table.to_pylist()]


def test_every_address_phone_and_email_has_a_column(tmp_path):
    card = [
        "N:Tull;Al;J.;Dr;Jr",
        "ORG:Tull\\, Dray & Co;Sales;North",
        "item1.ADR;type=WORK:;Suite 2;90 Dock Road;Liverpool;;L3 4AF;UK",
        "item1.X-ABADR:uk",
        "ADR;TYPE=home:;;Flat 1\\n3 Weir Close, Old Town;Bath;;BA2 6PL;",
        "ADR;TYPE=home:PO Box 9;;;York",
        "LABEL:3 Weir Close",
        "EMAIL:al@example.net",
        "EMAIL;TYPE=INTERNET,pref:al@example.org",
        'TEL;VALUE=uri;TYPE="voice,cell":tel:+44-7700-900123',
        "TEL;WORK;FAX:0151 496 0001",
        "TEL;HOME:01632 960 0",
        " 02",
        "PHOTO;ENCODING=b;TYPE=JPEG:AAAA",
        "X-SPOUSE:Jo",
        "NOTE:Gave; twice",
    ]
    loaded = load_text(tmp_path, vcards(card))
    assert list(cards(loaded)[0].items()) == [
        *{"Title": "Dr", "First Name": "Al", "Middle Name": "J.", "Last Name": "Tull", "Suffix": "Jr"}.items(),
        *{"Company": "Tull, Dray & Co", "Department": "Sales, North"}.items(),
        *{"Home Street": "Flat 1\n3 Weir Close, Old Town", "Home City": "Bath", "Home Postal Code": "BA2 6PL"}.items(),
        *{"Home 2 PO Box": "PO Box 9", "Home 2 City": "York"}.items(),
        *{"Work Street": "90 Dock Road", "Work Street 2": "Suite 2", "Work City": "Liverpool"}.items(),
        *{"Work Postal Code": "L3 4AF", "Work Country": "UK"}.items(),
        *{"Fax": "0151 496 0001", "Home Phone": "01632 960 002", "Mobile Phone": "+44-7700-900123"}.items(),
        *{"Email": "al@example.org", "Email 2": "al@example.net", "Notes": "Gave; twice", "Spouse": "Jo"}.items(),
    ]
    assert rows(load(write(tmp_path, loaded.mailing.table, loaded.read_as))) == rows(loaded)


def test_version_2_has_quoted_printable_text_labels_and_cards_within_cards(tmp_path):
    card = [
        "N;CHARSET=Windows-1252;ENCODING=QUOTED-PRINTABLE:M=FCller;Ren=E9",
        "LABEL;HOME;quoted-printable:1 Rue H=C3=A9l=C3=",
        "=A8ne=0D=0AParis",
        *("AGENT:", "BEGIN:VCARD", "N:Other;Jo", "END:VCARD"),
        *("PHOTO;JPEG;ENCODING=BASE64:", " AAAA", ""),
    ]
    assert cards(load_text(tmp_path, vcards(card, version="2.1"))) == [
        {"First Name": "René", "Last Name": "Müller", "Home Street": "1 Rue Hélène\nParis"}
    ]


def test_a_faulty_card_is_kept_and_listed_and_the_rest_are_read(tmp_path):
    text = vcards(["FN:Al Tull", "NOTE:moved", "gone away"]).rstrip() + "\ufeff" + vcards(["FN:Jo Tull"])
    loaded = load_text(tmp_path, text + "begin:vcard\nfn:Una Birtle\n" + vcards(["FN:Kofi Dray"]))
    assert [card["Full Name"] for card in cards(loaded)] == ["Al Tull", "Jo Tull", "Una Birtle", "Kofi Dray"]
    assert cards(loaded)[0]["Unread Text"] == "gone away"
    assert notes(loaded.bad_rows) == {1: "is a card whose line 5 is not a vCard property", 3: "is a card with no end"}


def test_text_that_is_not_in_its_stated_encoding_names_its_line(tmp_path):
    with pytest.raises(InputError, match="line 3"):
        load_text(tmp_path, vcards(["FN;CHARSET=UTF-8;QUOTED-PRINTABLE:Ren=E9"]))


@settings(max_examples=40)
@given(st.text(st.sampled_from("an ,;:\\\n=é😀"), max_size=20), st.integers(3, 30), st.booleans())
def test_any_text_comes_back_however_it_is_escaped_and_folded(tmp_path, text, width, quoted):
    text = f"x{text}x"
    value = re.sub(r"[\\,;]", r"\\\g<0>", text).replace("\n", "\\n").encode()
    if quoted:
        line = b"N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:" + quopri.encodestring(value + b";Al")
    else:
        line = b"N:" + value + b";Al"
        line = b"\r\n ".join(line[start : start + width] for start in range(0, len(line), width))
    content = vcards(["@"]).encode().replace(b"@", line)
    assert cards(load_text(tmp_path, content)) == [{"First Name": "Al", "Last Name": text}]
