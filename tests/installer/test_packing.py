"""Packs a stand-in for the frozen folder, since freezing takes minutes."""

import shutil
import subprocess

import pytest

from installer import freezing, packing
from installer.notices import NOTICES, libraries, notices


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


@pytest.fixture
def program(tmp_path):
    folder = tmp_path / "a folder" / packing.NAME
    (folder / "_internal").mkdir(parents=True)
    for name in packing.NAME, NOTICES, "_internal/library":
        (folder / name).touch(0o700)
    return folder


@needs("dpkg-deb")
def test_the_debian_package_lets_any_user_start_the_program_and_open_projects(program, tmp_path):
    package = packing.pack_debian(program, tmp_path)
    subprocess.run(["dpkg-deb", "--raw-extract", package, tmp_path / "root"], check=True)
    root = tmp_path / "root"
    command = root / (root / "usr/bin/dedupe-workbench").readlink().relative_to("/")
    assert command.stat().st_mode & 0o777 == 0o755
    assert "libxcb-cursor0" in (root / "DEBIAN/control").read_text()
    lines = (root / "usr/share/applications/dedupe-workbench.desktop").read_text().splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert (root / f"usr/share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    assert entry["MimeType"].rstrip(";") in (root / "usr/share/mime/packages/dedupe-workbench.xml").read_text()


@needs("makensis")
def test_the_nsis_script_compiles_without_warnings(program, tmp_path):
    freezing.draw_icons(tmp_path)
    assert packing.pack_nsis(program, tmp_path / "icon.ico", tmp_path).read_bytes().startswith(b"MZ")


def test_the_notices_cover_the_data_the_icons_and_each_library_but_no_development_tool():
    names = {library.name.lower() for library in libraries(packing.NAME)}
    assert {"pyarrow", "shiboken6", "markupsafe"} <= names
    assert "pytest" not in names
    text = notices()
    for expected in (
        "Social Security",
        "Lucide Contributors 2022",
        "Artistic License",
        "UNICODE LICENSE",
        "GNU LESSER GENERAL",
        "Apache Arrow",
    ):
        assert expected in text
