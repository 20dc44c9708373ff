"""Tunes the interpreter for a command that has the process to itself."""

import atexit
import gc
import os
import sys
from importlib.abc import MetaPathFinder


class _WithoutPandas(MetaPathFinder):
    """pyarrow loads pandas whenever it can, which takes a third of a second. No command uses it."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The commands run without pandas", name=name)


def tune_process() -> None:
    sys.meta_path.insert(0, _WithoutPandas())
    # A thread between two array operations would otherwise wait 5 ms for one that is running Python.
    sys.setswitchinterval(0.0005)
    # NumPy's algebra threads spin for a while when it loads, and no command has work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Spares the search for cycles among objects that end with the process anyway.
    atexit.register(gc.freeze)
