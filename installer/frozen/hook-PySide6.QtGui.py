"""Replaces PyInstaller's hook, which takes every plugin and with them GTK, Qt Quick and the rest that they link to."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

WANTED = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)"
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-(decoration-client/|shell-integration/libxdg)"
)

hiddenimports, _binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, place)
    for source, place in _binaries
    if "plugins" not in Path(place).parts or WANTED.search(Path(source).as_posix())
]
