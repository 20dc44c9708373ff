"""Taking a list out of a zip or gzip archive. Nothing is unpacked to the disk."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from gzip import GzipFile
from pathlib import Path, PurePosixPath
from typing import IO, Literal
from zipfile import ZipFile, ZipInfo

from msgspec.structs import replace

from workbench.core.progress import Progress
from workbench.core.wording import suggest
from workbench.files import limits
from workbench.files.grid import ReadAs
from workbench.files.limits import FileProblem, SheetProblem
from workbench.files.sheets import damage_explained, listed

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b\x08"
LIST_SUFFIXES = tuple(
    f".{one}"
    for one in "csv tsv tab txt dat prn xlsx xlsm xlsb xls ods dbf parquet vcf vcard html htm xml".split()  # noqa: SIM905
)
_BYTES_AT_ONCE = 1 << 22
_DEFLATE_BEST_RATIO = 1032
_CLUTTER = re.compile(r"(?i)(?:^|/)(?:\.[^./]|__MACOSX/|~\$|(?:read_?me|licen[cs]e)[^/]*$)|\.shp\.xml$")
_ENCRYPTED = 1


@dataclass(frozen=True)
class Contents:
    data: bytes
    beside: Callable[[str], bytes | None]  # the file of the same name with another suffix, such as a table's memos


@dataclass(frozen=True)
class Member:
    """The list in an archive. Where there are several, the source's `sheet` names one, or one of its sheets."""

    contents: Contents
    name: str
    sheet: str | None  # what is left of the choice, for a workbook
    rivals: tuple[str, ...] = ()  # all the archive's lists, if it has several

    def within_archive(self, read_as: ReadAs) -> ReadAs:
        if not self.rivals:
            return read_as
        sheet = f"{self.name}/{read_as.sheet}" if len(read_as.sheets) > 1 else self.name
        return replace(read_as, sheet=sheet, sheets=self._choices(read_as.sheets))

    def explain(self, problem: FileProblem) -> None:
        """Reword a fault in the list as one of the archive's."""
        if self.name:
            problem.name_file(f'holds "{self.name}", which')
        if self.rivals and isinstance(problem, SheetProblem):
            problem.sheets = self._choices(problem.sheets)

    def _choices(self, sheets: tuple[str, ...]) -> tuple[str, ...]:
        own = [f"{self.name}/{sheet}" for sheet in sheets] if len(sheets) > 1 else [self.name]
        return tuple(choice for name in self.rivals for choice in (own if name == self.name else [name]))


def on_disk(path: Path, data: bytes) -> Contents:
    def beside(suffix: str) -> bytes | None:
        wanted = (path.stem + suffix).lower()
        return next((one.read_bytes() for one in path.parent.iterdir() if one.name.lower() == wanted), None)

    return Contents(data, beside)


def document_format(archive: ZipFile) -> Literal["ods", "xlsb", "xlsx", "other"] | None:
    """What kind of document a zip file is; None for an archive of files."""
    names = {name.lower().replace("\\", "/") for name in archive.namelist()}
    if "meta-inf/manifest.xml" in names:
        return "ods"
    if "xl/workbook.bin" in names:
        return "xlsb"
    if "xl/workbook.xml" in names:
        return "xlsx"
    return "other" if "[content_types].xml" in names else None


def is_archive(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return data.startswith(GZIP)
    with damage_explained("workbook or archive"), ZipFile(io.BytesIO(data)) as archive:
        return document_format(archive) is None


def unpacked(data: bytes, chosen: str | None, progress: Progress) -> Member:
    """The archive's only list, or the chosen one."""
    with damage_explained("archive"):
        if data.startswith(GZIP):
            return Member(Contents(_gunzipped(data, progress), lambda _: None), "", chosen)
        return _unzipped(ZipFile(io.BytesIO(data)), chosen, progress)


def _unzipped(archive: ZipFile, chosen: str | None, progress: Progress) -> Member:
    files = {one.filename: one for one in archive.infolist() if not one.is_dir() and not _CLUTTER.search(one.filename)}
    names = tuple(sorted(name for name in files if name.lower().endswith(LIST_SUFFIXES)) or sorted(files))
    name, sheet = _choice(names, chosen)

    def read(member: ZipInfo) -> bytes:
        limits.check_unpacked(member.file_size, limits.MAX_UNPACKED_BYTES)
        if member.flag_bits & _ENCRYPTED:
            raise limits.password_protected()
        try:
            with archive.open(member) as file:
                return b"".join(_pieces(file, progress))
        except NotImplementedError:
            raise FileProblem("is compressed in a way that cannot be read here. Unpack it first.") from None

    def beside(suffix: str) -> bytes | None:
        wanted = str(PurePosixPath(name).with_suffix(suffix)).lower()
        return next((read(one) for other, one in files.items() if other.lower() == wanted), None)

    return Member(Contents(read(files[name]), beside), name, sheet, names if len(names) > 1 else ())


def _choice(names: tuple[str, ...], chosen: str | None) -> tuple[str, str | None]:
    """The chosen list, and the sheet chosen within it."""
    if not names:
        raise FileProblem("is an archive with no list in it.")
    wanted = (chosen or "").strip()
    for name in names:
        if wanted.lower().startswith(f"{name.lower()}/"):
            return name, wanted[len(name) + 1 :]
    for form in str, lambda name: PurePosixPath(name).name:
        if len(named := [name for name in names if form(name).lower() == wanted.lower()]) == 1:
            return named[0], None
    if len(names) == 1:
        return names[0], chosen
    if chosen is not None:
        raise SheetProblem(f'has no list "{chosen}".{suggest(chosen, names)} It holds {listed(names)}.', names)
    raise SheetProblem(
        f"holds several lists: {listed(names)}. Choose one as its sheet (the setting sources.N.sheet), or unpack it.",
        names,
    )


def _gunzipped(data: bytes, progress: Progress) -> bytes:
    # The size at the end is only that of the last part, and wraps at 4 GB. What passes it is counted, but not held.
    stated = int.from_bytes(data[-4:], "little")
    stated *= stated <= _DEFLATE_BEST_RATIO * len(data)
    limits.check_unpacked(stated, limits.MAX_UNPACKED_BYTES)
    with GzipFile(fileobj=io.BytesIO(data)) as file:
        held = [piece for piece in _pieces(file, progress) if file.tell() <= stated]
        if file.tell() > stated:
            file.rewind()
            held = list(_pieces(file, progress))
    return b"".join(held)


def _pieces(file: IO[bytes] | GzipFile, progress: Progress) -> Iterator[bytes]:
    while piece := file.read(_BYTES_AT_ONCE):
        progress.check()
        limits.check_unpacked(file.tell(), limits.MAX_UNPACKED_BYTES)
        yield piece
