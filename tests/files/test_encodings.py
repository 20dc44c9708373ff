import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.lists import load_text, notes, rows
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.text import to_utf8

PLAIN = "Name,Address\r\n" + "Al Tull,3 Weir Close\r\n" * 3
WESTERN = """Zoë|Chloé|ÉMILE|MUÑOZ|MUñOZ|Siân|Seán Ó Briain|Søren|Åsa|Niccolò|François|João|Müller
Straße|Guðmundur
O’Neill|St John’s|JOSÉ’S|D´Arcy|£25|€50|12½|Nº 4|4º B|3° piano|à|Acme®|Acme™
“Rose Cottage”|‘The Laurels’|A – B|more…|Tull†|Jo\xa0Tull"""
NATIVE = {
    "mac-roman": "René Müller,1 Rue Hélène\rZoë O’Neil,2 Cours Bérard\r",
    "cp850": "René Müller,1 Rue Hélène\r\nJosé Núñez,4 Königsweg\r\n",
    "cp1250": "Jiří Dvořák,Nádražní 4\r\nMarkéta Černá,Květná 9\r\nOndřej Kučera,Příčná 2\r\n",
    "cp1251": "Иван Петров,ул. Мира 3\r\n",
    "cp1255": "נעמי סבג,Haifa\r\n",
    "cp1253": "Νίκος Παππάς,Οδός Ερμού 3\r\nΕλένη Δήμου,Λεωφόρος Συγγρού 9\r\nΆννα Ζέρβα,Πάτρα\r\n",
    "utf-32": "Zoë Tull,Bath\r\n",
}


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WESTERN.replace("\n", "|").split("|")), min_size=1, max_size=12))
def test_a_western_list_with_a_few_accents_is_never_misread(words):
    text = PLAIN + "".join(f"{word} Tull,{number} Ash Lane\r\n" for number, word in enumerate(words))
    assert to_utf8(text.encode("cp1252"), None, Progress()) == (text.encode(), "cp1252", ())


@pytest.mark.parametrize("encoding", NATIVE)
def test_other_encodings_are_recognised(encoding):
    text = PLAIN + NATIVE[encoding]
    assert to_utf8(text.encode(encoding), None, Progress()) == (text.encode(), encoding, ())


@pytest.mark.parametrize("counts", [(9_000, 1), (1, 9_000)])
def test_lists_of_two_encodings_joined_end_to_end_are_each_read_right(counts):
    first, second = PLAIN + "Chloé Roy,Bath\r\n" * counts[0], "René Müller,Bath\r\n" * counts[1]
    text = to_utf8(first.encode() + second.encode("cp1252"), None, Progress())
    assert text == ((first + second).encode(), "utf-8", ())


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("山田太郎,東京都千代田区".encode("cp932"), {}),
        ("René Müllé".encode()[:-1], {}),
        ("René".encode("cp1252"), {"encoding": "utf-8"}),
    ],
)
def test_bytes_that_fit_no_encoding_are_refused_by_their_line(tmp_path, line, options):
    with pytest.raises(InputError, match=r"line 5\b.*Choose the encoding"):
        load_text(tmp_path, PLAIN.encode() + line + b"\r\nJo Tull,Bath\r\n", **options)


def test_a_sign_that_was_garbled_long_ago_in_a_note_is_kept_and_listed(tmp_path):
    note = "Open every day. " * 30 + "Ask at St Mary‰Ûªs"
    loaded = load_text(tmp_path, f"{PLAIN}Jo Tull,{note}\r\n".encode("cp1252"))
    assert (rows(loaded)[-1][1], notes(loaded.bad_rows)) == (note, {5: "has garbled text, which is kept as it came"})
