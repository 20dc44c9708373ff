import re
from pathlib import Path

from workbench.settings.catalogue import catalogue, describe
from workbench.settings.reference import reference_page
from workbench.settings.sources import Source

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"


def test_the_committed_page_is_current():
    assert PAGE.read_text("utf-8") == reference_page(), "run: python -m workbench.settings.reference docs/settings.md"


def test_every_setting_has_a_line_with_its_help():
    lines = {line.split("`")[1]: line for line in reference_page().splitlines() if line.startswith("| `")}
    named = {re.sub(r"^rules\.\w+", "rules.LEVEL", name): setting for name, setting in catalogue().items()}
    named |= {f"sources.N.{setting.name}": setting for setting in describe(Source) if not setting.section}
    for name, setting in named.items():
        assert setting.help.replace("|", r"\|") in lines[name]
