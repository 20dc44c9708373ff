# PyInstaller's recipe. Run it through installer/build.py.

import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
BUILD = Path.cwd()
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
    r"|^(ucrtbase|api-ms-win-.*)\.dll$"  # Windows 10 and later always use their own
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

(BUILD / NOTICES).write_text(notices([Path(source) for _, source, kind in binaries if kind == "BINARY"]), "utf-8")
datas.append((NOTICES, str(BUILD / NOTICES), "DATA"))

archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as details

    # Task Manager and "Open with" name a program by its description.
    numbers = (*map(int, version(NAME).split(".")), 0)
    texts = {"FileDescription": TITLE, "ProductName": TITLE, "FileVersion": version(NAME), "ProductVersion": version(NAME)}
    english = details.StringTable("040904B0", [details.StringStruct(*text) for text in texts.items()])
    languages = details.VarFileInfo([details.VarStruct("Translation", [0x0409, 0x04B0])])
    about = details.VSVersionInfo(details.FixedFileInfo(numbers, numbers), [details.StringFileInfo([english]), languages])
    looks = {"icon": str(BUILD / "icon.ico"), "version": about}
    # A Windows program either has a console or cannot print, so shortcuts start a second one.
    programs = [program(NAME, **looks), program(f"{NAME}-window", console=False, **looks)]
elif sys.platform == "darwin":
    programs = [program(NAME, console=False)]
else:
    programs = [program(NAME)]
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    project = {
        "UTTypeIdentifier": f"{NAME}.project",
        "UTTypeDescription": f"{TITLE} project",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": ["dedupe"]},
    }
    opens_projects = {
        "CFBundleTypeName": project["UTTypeDescription"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Owner",
        "LSItemContentTypes": [project["UTTypeIdentifier"]],
    }
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(BUILD / "icon.icns"),
        bundle_identifier=NAME,
        version=version(NAME),
        info_plist={
            "NSHighResolutionCapable": True,
            "UTExportedTypeDeclarations": [project],
            "CFBundleDocumentTypes": [opens_projects],
        },
    )
