"""The manual's pages on countries keep up with the files and their schema."""

import re

from msgspec.structs import fields

from tests.docs.pages import DOCS
from workbench.locales import Locale, countries, locale_named
from workbench.locales.addresses import Address, Postcode
from workbench.locales.schema import Detection


def test_the_table_has_a_true_row_for_each_country():
    lines = (DOCS / "countries.md").read_text("utf-8").splitlines()
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| `")]
    assert [row[0] for row in rows] == list(countries())
    for code, name, languages, postcodes, _, slash, regions, mobiles in rows:
        locale = locale_named(code)
        assert name.startswith(locale.name)
        assert len(languages.split(", ")) == len(locale.languages), code
        for postcode in postcodes.split(", "):
            assert re.fullmatch(locale.postcode.valid or "any", re.sub("[ -]", "", postcode)), code
        assert slash == {"flat/number": "flat 3 at 14", "number/flat": "flat 14 at 3", None: ""}[locale.address.slash]
        assert (bool(regions), bool(mobiles)) == ("regions" in locale.lists, bool(locale.phones.mobile)), code


def test_the_reference_names_each_key_of_a_country():
    named = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", (DOCS / "country-files.md").read_text("utf-8")))))
    keys = {key.name for table in (Locale, Detection, Postcode, Address) for key in fields(table)}
    assert keys - named == {"code"}  # which is the file's name
