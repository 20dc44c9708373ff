# PyInstaller's recipe. Run it through installer/build.py.

import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
BUILD = HERE.parent.parent / "build"
NAME, TITLE = "dedupe-workbench", "Dedupe Workbench"

# Packages that read files of their own.
WITH_DATA = ["workbench", "anyascii", "chardet", "nicknames"]
UNUSED_ARROW = "flight substrait cuda orc azurefs gcsfs s3fs hdfs".split()
UNUSED_MODULES = [
    *(f"pyarrow.{prefix}{part}" for part in UNUSED_ARROW for prefix in ("", "_")),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "PySide6.QtDBus"),
    *("setuptools", "pkg_resources", "tkinter", "readline"),  # readline is under the GPL
]
UNUSED_FILES = re.compile(
    r"arrow_(python_)?(flight|azure|gcs|s3)"
    r"|^pyarrow/(include|includes|src|tests)/|^pyarrow/.*\.(pyx|pxd|pxi|h|lib)$"
    r"|^pyarrow/libarrow_python\w*\.so(\.\d+\.\d+\.\d+)?$"  # the wheel has each under three names
    r"|^PySide6/(Qt/)?translations/|opengl32sw|direct_url\.json"
    r"|^lib(stdc\+\+|gcc_s)\.so"  # graphics drivers need the system's own, which may be newer
)


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


analysis = Analysis(
    [str(HERE / "launch.py")],
    datas=[
        *(file for package in WITH_DATA for file in collect_data_files(package)),
        *(folder for name in (NAME, "nicknames") for folder in copy_metadata(name)),  # each looks up its version
    ],
    # ftfy finds its codecs by name.
    hiddenimports=[name for package in ("workbench", "anyascii", "chardet", "ftfy") for name in collect_submodules(package)],
    hookspath=[str(HERE)],
    excludes=UNUSED_MODULES,
)
binaries, datas = used(analysis.binaries), used(analysis.datas)

# Only now: with the checkout on the path, the analysis would have found the source and not the installed package.
sys.path.append(str(HERE.parent.parent))
from installer.notices import NOTICES, notices

(BUILD / NOTICES).write_text(notices(Path(source) for _, source, kind in binaries if kind == "BINARY"), "utf-8")
datas.append((NOTICES, str(BUILD / NOTICES), "DATA"))

archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either has a console or cannot print, so shortcuts start a second one.
    icon = str(BUILD / "icon.ico")
    programs = [program(NAME, icon=icon), program(f"{NAME}-window", icon=icon, console=False)]
elif sys.platform == "darwin":
    programs = [program(NAME, console=False, argv_emulation=True)]
else:
    programs = [program(NAME)]
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    project = {"CFBundleTypeName": f"{TITLE} project", "CFBundleTypeExtensions": ["dedupe"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(BUILD / "icon.icns"),
        bundle_identifier=NAME,
        version=version(NAME),
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [project]},
    )
