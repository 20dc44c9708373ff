"""Packs the frozen program as an installer. build.py runs this in the environment that it has set up."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import metadata
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from installer.freezing import LOGO, NAME, TITLE, freeze
from installer.notices import NOTICES
from installer.start import BUILD, QT_LIBRARIES, ROOT, say, stopping_at_a_failed_step

VERSION = metadata(NAME)["Version"]
HERE, DIST = ROOT / "installer", ROOT / "dist"


def main() -> None:
    program = freeze(BUILD, DIST)
    say(f"Built {program} ({size_of(program) / 1e6:.0f} MB)")
    if sys.platform == "darwin":
        packed = pack_disk_image(DIST / f"{TITLE}.app", DIST)
    elif sys.platform == "win32":
        packed = pack_nsis(program, BUILD / "icon.ico", DIST)
    elif shutil.which("dpkg-deb"):
        packed = pack_debian(program, DIST)
    else:
        packed = Path(shutil.make_archive(str(DIST / f"{NAME}-{VERSION}-{platform.machine()}"), "gztar", DIST, NAME))
    say(f"Packed {packed} ({packed.stat().st_size / 1e6:.0f} MB)")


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
    values = {
        "VERSION": VERSION,
        "PROGRAM": program,
        "ICON": icon,
        "SETUP": setup,
        "KILOBYTES": size_of(program) // 1024,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    # Debian's NSIS can make a 64-bit installer, which is all that a 64-bit Wine can run. NSIS for Windows cannot.
    target = ["-XTarget amd64-unicode"] if sys.platform == "linux" else []
    subprocess.run([compiler, "-V2", "-WX", *target, *defines, HERE / "windows" / "setup.nsi"], check=True)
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
    with stopping_at_a_failed_step():
        main()
