"""Gathers the licence notices of everything that goes into the frozen program."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

NOTICES = "THIRD-PARTY-NOTICES.txt"

_HERE = Path(__file__).parent
_NOTICE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE")


def notices(binaries: Collection[Path] = ()) -> str:
    """`binaries` are the bundled libraries; those from the system's or conda's packages have notices there."""
    standard = [*sorted((_HERE / "licences").iterdir()), *sorted((_HERE.parent / "resources").rglob("*licence.txt"))]
    sections = [
        ("Credits", _read(_HERE / "credits.txt")),
        (f"Python {sys.version.split()[0]}", _python_licence()),
        *((f"{library.name} {library.version}", _notice(library)) for library in libraries("dedupe-workbench")),
        *_system_notices(binaries),
        *_conda_notices(binaries),
        *(("Licence text", _read(path)) for path in standard),
    ]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}" for title, text in sections) + "\n"


def libraries(name: str) -> list[Distribution]:
    """All that a distribution needs in order to run, directly or not."""
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, distribution(name).requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            found |= {one.name.lower(): one for one in (distribution(requirement.name), *libraries(requirement.name))}
    return [found[key] for key in sorted(found)]


def _notice(library: Distribution) -> str:
    about, files = library.metadata.json, library.files or []
    author = about.get("author") or about.get("author_email")
    licence = about.get("license_expression") or about.get("license")
    texts = [_read(Path(file.locate())) for file in files if _NOTICE_FILE.match(file.name)]
    if not texts and not licence:
        raise LookupError(f"{library.name} states no licence, so it cannot be shipped.")
    parts = [part for file in files if file.name.endswith(".cyclonedx.json") for part in _parts(file.read_text())]
    lines = [f"By {author}"] * bool(author) + [*dict.fromkeys(texts or [f"Licence: {licence}"])]
    return "\n\n".join(lines + ["\n".join(["Compiled into it:", *parts])] * bool(parts))


def _parts(bill_of_materials: str) -> Iterator[str]:
    for part in json.loads(bill_of_materials).get("components", []):
        licences = ", ".join(entry["expression"] for entry in part.get("licenses", []) if "expression" in entry)
        yield f"    {part['name']} {part.get('version', '')}: {licences}"


def _python_licence() -> str:
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), *Path(sys.base_prefix).glob("LICENSE*.txt")
    return next((_read(path) for path in places if path.exists()), "Under the Python Software Foundation License.")


def _system_notices(binaries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    names = [f"*/{path.name}" for path in binaries if path.is_relative_to("/lib") or path.is_relative_to("/usr/lib")]
    if not names or not shutil.which("dpkg-query"):
        return
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"{package} (from the system's package of that name)", _read(path)


def _conda_notices(binaries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    home, bundled = Path(sys.base_prefix), set(binaries)
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        if any(home / file in bundled for file in package["files"]):
            texts = [
                _read(path)
                for path in Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
                if path.is_file()
            ]
            yield (
                f"{package['name']} {package['version']} (from conda)",
                "\n\n".join([f"Licence: {package['license']}", *texts]),
            )


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
