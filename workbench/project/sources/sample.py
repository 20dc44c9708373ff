"""The fictional charity whose lists come with the program."""

from importlib.resources import files

from workbench.core.matching import Level
from workbench.settings.output.files import Output
from workbench.settings.schema import Settings
from workbench.settings.sources import Source


def sample_settings(merge_purge: bool = False) -> Settings:
    """Its donors or, for a merge/purge, its event guests and its do-not-mail list too."""
    folder = files("workbench.resources") / "sample"
    donors = Source(str(folder / "donors.csv"))
    if not merge_purge:
        return Settings(sources=(donors,))
    guests = Source(str(folder / "event-guests.csv"), priority=2)
    opted_out = Source(str(folder / "do-not-mail.csv"), role="suppress", level=Level.INDIVIDUAL)
    output = Output(files=(*Output().files, "report"), fill_blanks=True, salutations=True, list_count=True)
    return Settings(sources=(donors, guests, opted_out), output=output)
