"""The parts of an Excel workbook's zip file, and the links between them."""

import posixpath
from xml.etree import ElementTree
from zipfile import ZipFile


class Package:
    """Each part is known by its name in the archive, however the links spell it."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        workbook = dict(self._links("").values())["officeDocument"]
        links = {key: link for key, link in self._links(workbook).items() if link[1] in self._members}
        self.workbook = self._members[workbook]
        self.by_link = {key: self._members[path] for key, (kind, path) in links.items() if kind == "worksheet"}
        self.by_kind = {kind: self._members[path] for kind, path in links.values()}

    def _links(self, of: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(of)
        found = ElementTree.fromstring(
            self._archive.read(self._members[posixpath.join(folder, "_rels", f"{name}.rels")])
        )
        paths = ((one, posixpath.normpath(posixpath.join("/", folder, one.attrib["Target"].lower()))) for one in found)
        return {one.attrib["Id"]: (one.attrib["Type"].rpartition("/")[2], path[1:]) for one, path in paths}


def column_letters(index: int) -> str:
    """A for column 0, and so on."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
