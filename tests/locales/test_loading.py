import subprocess
import sys
from pathlib import Path

import pytest

from workbench.locales import LocaleError, countries, locale_named, locale_of_country, read_locale

MADE_UP = Path(__file__).with_name("zz.toml").read_text("utf-8")


def test_every_file_loads_and_agrees_with_the_list_of_countries():
    listed = [(code, one.name, one.iso, one.aliases, one.order) for code, one in countries().items()]
    assert [(one.code, one.name, one.iso, one.aliases, one.order) for one in map(locale_named, countries())] == listed


def test_no_two_files_claim_one_country_or_name():
    names = [name for code, country in countries().items() for name in (code, *country.aliases)]
    assert len(set(names)) == len(names)
    assert len({country.iso for country in countries().values()}) == len(countries())


def test_a_country_without_a_file_is_other():
    assert locale_of_country("GB") is locale_named("uk")
    assert locale_of_country("") is locale_named("other")
    assert [locale_of_country(iso).code for iso in ("MN", "MX")] == ["other", "other"]


def test_threads_that_start_together_get_the_same_locales():
    code = """
import sys
from concurrent.futures import ThreadPoolExecutor
from workbench.locales import countries, lexicons_of, locale_named
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(8) as pool:
    print(len(set(pool.map(lambda _: lexicons_of(map(locale_named, countries())), range(8)))))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "1"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('name = "Zedland"', "", "missing required field `name`"),
        ('name = "Zedland"', "name = Zedland", "line 1"),
        ("number_first", "numbers_first", "unknown field `numbers_first` - at `$.address`"),
        ("inward_length = 2", 'inward_length = "two"', "`$.postcode.halves.inward_length`"),
        ("valid = 'Z", "valid = '(Z", "`$.postcode.valid`"),
        ("signs =", "sure_postcode = '('\nsigns =", "`$.detection.sure_postcode`"),
        ("A999AA", "X999XX", "`$.postcode.layouts[0]`"),
        ("street_type", "street_kind", "'street_kind'"),
        ("Zor, Zorro", "Zor, De Zor", "a title is one word"),
        ("[lists]", "[headings.roles]\nwhole_name = 'x'\n[lists]", "'whole_name'"),
        ("{names}", "{name}", "`salutation` must hold {names} or {addressee}"),
        ("Klan {surname}", "Klan", "`family` must hold {surname}"),
        ("aliases", 'languages = ["zz"]\naliases', "no language folder zz"),
        ("[greetings]", '[script]\nletters = "α-ω"\n[greetings]', "`greetings` for Latin names"),
        ("[lists]", "[address_habits]\nsign = 'x'\nentrance = 'x'\n[lists]", "`entrance` must have 1 group"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, right, wrong, message):
    file = tmp_path / "zz.toml"
    file.write_text(MADE_UP.replace(right, wrong), "utf-8")
    with pytest.raises(LocaleError, match=r"^zz\.toml: ") as raised:
        read_locale(file)
    assert message in str(raised.value)
