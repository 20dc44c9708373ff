"""What is true of one country is in its file, and not in the code."""

import ast
import re
from pathlib import Path

from workbench.locales import countries

PACKAGE = Path(__file__).parents[2] / "workbench"
HEBREW = re.compile(r"[\u0590-\u05ff\ufb1d-\ufb4f]|\\u05[9a-f][0-9a-f]|\\x\{0?5[9a-f][0-9a-f]\}", re.IGNORECASE)


def sources():
    found = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    assert "locales/loading.py" in found
    return found


def test_no_module_holds_a_hebrew_letter():
    assert [name for name, text in sources().items() if HEBREW.search(text)] == []


def test_no_module_holds_a_country_code():
    codes = {word for code, one in countries().items() if one.iso for word in (code, one.iso, *one.aliases)}
    codes -= {"no", "at", "be", "it", "NO", "AT", "BE", "IT", "br"}  # also English words, or HTML
    quoted = re.compile(f"[\"'](?:{'|'.join(codes)})[\"']")
    held = [
        (name, node.value)
        for name, text in sources().items()
        if quoted.search(text)  # parsing every module would take seconds
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and node.value in codes
    ]
    assert held == []
