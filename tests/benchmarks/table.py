"""Prints figures as the rows of a Markdown table, each as soon as it is known."""

OVER, FAILED = "**OVER**", "**FAILED**"


def begin(title):
    print(f"\n### {title}\n\n| What | Seconds | CPU seconds | Peak MB | Limit | Notes |\n|---|--:|--:|--:|---|---|")


def row(name, seconds=None, cpu=None, megabytes=None, *, limit="", over=False, note=""):
    """Returns `over`, so that a script can gather its exit code."""
    figures = zip((seconds, cpu, megabytes), (".3f" if seconds and seconds < 1 else ".2f", ".2f", ",.0f"), strict=True)
    cells = [name, *("" if figure is None else format(figure, form) for figure, form in figures)]
    cells += [f"{limit} {OVER}" if over else limit, note]
    print("| " + " | ".join(cell.replace("|", "/") for cell in cells) + " |", flush=True)
    return over


def timed(name, seconds, limit=None, note=""):
    return row(name, seconds, limit=f"{limit} s" if limit else "", over=bool(limit) and seconds > limit, note=note)
