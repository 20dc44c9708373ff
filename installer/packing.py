"""Freezes the program and packs it. build.py runs this in the environment that it has set up."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import metadata
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from installer.notices import NOTICES
from installer.start import QT_LIBRARIES, ROOT, say
from workbench.core.user_folders import HOME_VARIABLE

NAME = "dedupe-workbench"
VERSION = metadata(NAME)["Version"]
HERE, BUILD, DIST = ROOT / "installer", ROOT / "build", ROOT / "dist"
LOGO = ROOT / "resources" / "icons" / "workbench.svg"


def main() -> None:
    draw_icons(BUILD)
    program = freeze()
    check(program)
    say(f"Built {program} ({size_of(program) / 1e6:.0f} MB)")
    if sys.platform == "darwin":
        packed = pack_disk_image(DIST / "Dedupe Workbench.app", DIST)
    elif sys.platform == "win32":
        packed = pack_nsis(program, BUILD / "icon.ico", DIST)
    elif shutil.which("dpkg-deb"):
        packed = pack_debian(program, DIST)
    else:
        packed = Path(shutil.make_archive(str(DIST / f"{NAME}-{VERSION}-{platform.machine()}"), "gztar", DIST, NAME))
    say(f"Packed {packed} ({packed.stat().st_size / 1e6:.0f} MB)")


def draw_icons(folder: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    for name, side in ("icon.ico", 256), ("icon.icns", 1024):
        reader = QImageReader(str(LOGO))
        reader.setScaledSize(QSize(side, side))
        if not reader.read().save(str(folder / name)):
            sys.exit(f"Qt could not draw {name}: {reader.errorString()}")


def freeze() -> Path:
    # From another folder, so that PyInstaller finds the installed package, which has its resources, not the source.
    options = ["--noconfirm", "--log-level=WARN", "--distpath", str(DIST), "--workpath", str(BUILD / "pyinstaller")]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, HERE / "frozen" / "program.spec"], cwd=BUILD, check=True
    )

    if sys.platform == "linux":
        # Python's own libraries may carry debugging symbols. Stripping a wheel's libraries can break them.
        own = [*(DIST / NAME).glob("_internal/libpython*"), *(DIST / NAME).glob("_internal/python*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *own], check=True)
    shutil.copy(BUILD / NOTICES, DIST / NAME)
    return DIST / NAME


def check(program: Path) -> None:
    """Take the sample through each output format and back, so that a part left out fails the build, not a user."""
    source = ROOT / "resources" / "sample" / "donors.csv"
    with TemporaryDirectory() as folder:
        environment = os.environ | {HOME_VARIABLE: folder}  # the builder's saved layouts must not affect the check
        for form in "xlsx", "parquet", "csv":
            command = [program / NAME, "run", source, "--out", Path(folder, form), "--set", f"output.format={form}"]
            command += [
                "--set",
                'output.files=["normalised","report"]',
                "--save-project",
                Path(folder, f"{form}.dedupe"),
            ]
            ran = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
            if ran.returncode or "Warning" in ran.stderr:
                sys.exit(f"The frozen program failed its check:\n{ran.stderr}")
            source = Path(folder, form, f"cleaned.{form}")


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*"))


def pack_debian(program: Path, into: Path) -> Path:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    package = into / f"{NAME}_{VERSION}_{architecture}.deb"
    with TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(program, root / "opt" / NAME, symlinks=True)
        for source, place in {
            HERE / "linux" / f"{NAME}.desktop": f"applications/{NAME}.desktop",
            HERE / "linux" / f"{NAME}.xml": f"mime/packages/{NAME}.xml",
            LOGO: f"icons/hicolor/scalable/apps/{NAME}.svg",
            program / NOTICES: f"doc/{NAME}/copyright",
        }.items():
            (root / "usr/share" / place).parent.mkdir(parents=True)
            shutil.copyfile(source, root / "usr/share" / place)
        (root / "usr/bin").mkdir()
        (root / "usr/bin" / NAME).symlink_to(f"/opt/{NAME}/{NAME}")
        control = Template((HERE / "linux" / "control").read_text("utf-8")).substitute(
            version=VERSION,
            architecture=architecture,
            kilobytes=size_of(root) // 1024,
            glibc=platform.libc_ver()[1],
            qt_libraries=", ".join(QT_LIBRARIES.values()),
        )
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN" / "control").write_text(control, "utf-8")
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)  # whatever the builder's umask
        # Level 2 is several times as quick as the default, for a somewhat larger file.
        subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, package], check=True)
    return package


def pack_nsis(program: Path, icon: Path, into: Path) -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    compiler = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not compiler:
        sys.exit("The installer needs NSIS. Install it (winget install NSIS.NSIS) and run this again.")
    setup = into / f"{NAME}-{VERSION}-setup.exe"
    values = {"VERSION": VERSION, "PROGRAM": program, "ICON": icon, "SETUP": setup}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([compiler, "-V2", "-WX", *defines, HERE / "windows" / "setup.nsi"], check=True)
    return setup


def pack_disk_image(app: Path, into: Path) -> Path:
    image = into / f"{NAME}-{VERSION}-{platform.machine()}.dmg"
    with TemporaryDirectory() as folder:
        # ditto keeps the links and attributes that the app's signature covers.
        subprocess.run(["ditto", app, Path(folder, app.name)], check=True)
        shutil.copy(BUILD / NOTICES, folder)
        Path(folder, "Applications").symlink_to("/Applications")
        subprocess.run(["hdiutil", "create", "-ov", "-volname", app.stem, "-srcfolder", folder, image], check=True)
    return image


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped. {error}")
