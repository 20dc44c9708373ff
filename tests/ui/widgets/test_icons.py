import re
from pathlib import Path

from PySide6.QtCore import QSize

from workbench.ui.widgets.icons import icon

ROOT = Path(__file__).parents[3]
SHIPPED = {path.stem for path in (ROOT / "resources/icons/lucide").glob("*.svg")}
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "workbench/ui").rglob("*.py"))


def test_the_icons_shipped_are_those_that_the_window_names():
    named = set(re.findall(r'(?:icon_name=|\bicon\(|icon_button\()\s*"([\w-]+)"', SOURCE))
    assert named and named <= SHIPPED <= set(re.findall(r'"([\w-]+)"', SOURCE))


def test_every_icon_draws_something(qapp):
    for name in SHIPPED:
        picture = icon(name).pixmap(QSize(16, 16)).toImage()
        assert any(picture.pixelColor(x, y).alpha() for x in range(16) for y in range(16)), name
