"""What outputs call each list. No two lists of a job share a name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.files.loading import LoadedList
from workbench.settings.sources import Source

_SPELLINGS: tuple[Callable[[Path], str], ...] = (
    lambda path: path.name,
    lambda path: f"{path.parent.name}/{path.name}",
)


def list_names(sources: Sequence[Source]) -> list[str]:
    """Namesakes are told apart by their extensions, else their folders, else their places in the job."""
    names = [source.name or Path(source.path).stem for source in sources]
    for spell in _SPELLINGS:
        names = [
            spell(Path(source.path)) if names.count(name) > 1 and not source.name else name
            for name, source in zip(names, sources, strict=True)
        ]
    return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]


def called(loaded: LoadedList, name: str) -> LoadedList:
    return loaded if loaded.mailing.name == name else replace(loaded, mailing=replace(loaded.mailing, name=name))
