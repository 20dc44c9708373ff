"""The parts of an Excel workbook's zip file, and the links between them."""

import posixpath
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

_BYTES_AT_ONCE = 1 << 20


class Package:
    """Each part is known by its name in the archive, however the links spell it."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        workbook = dict(self._links("").values())["officeDocument"]
        links = self._links(workbook)
        self.workbook = self._members[workbook]
        # A sheet whose part is missing is listed all the same, so that reading it fails.
        self.by_link = {key: self._members.get(to, to) for key, (kind, to) in links.items() if kind == "worksheet"}
        # Some programs leave out the links to the parts that have their usual names.
        usual = [(kind, f"xl/{kind.lower()}.xml") for kind in ("styles", "sharedStrings")]
        self.by_kind = {kind: self._members[to] for kind, to in (*usual, *links.values()) if to in self._members}

    def content(self, part: str) -> bytes:
        with self._archive.open(part) as file:  # `ZipFile.read` holds the GIL while it copies
            return b"".join(iter(partial(file.read, _BYTES_AT_ONCE), b""))

    def tree(self, part: str) -> ElementTree.Element:
        # Parsed a little at a time, as years of pasted styles would otherwise hold the GIL for seconds.
        with self._archive.open(part) as xml:
            return ElementTree.parse(xml).getroot()

    def _links(self, of: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(of)
        found = self.tree(self._members[posixpath.join(folder, "_rels", f"{name}.rels")])
        paths = ((one, posixpath.normpath(posixpath.join("/", folder, one.attrib["Target"].lower()))) for one in found)
        return {one.attrib["Id"]: (one.attrib["Type"].rpartition("/")[2], path[1:]) for one, path in paths}


def column_letters(index: int) -> str:
    """A for column 0, and so on."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
