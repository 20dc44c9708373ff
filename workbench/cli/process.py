"""Tunes the interpreter for a command that has the process to itself."""

import _thread
import atexit
import ctypes
import gc
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.abc import MetaPathFinder
from pathlib import Path

# glibc's M_TRIM_THRESHOLD and M_TOP_PAD, in bytes; and M_MMAP_MAX and M_ARENA_MAX, so that one heap serves all.
_MALLOC_OPTIONS = {-1: 256 << 20, -2: 16 << 20, -4: 0, -8: 1}
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_BYTES_FOR_ONE_READ = 4
_MOST_BYTES_WARMED = 240 << 20  # under the trim threshold, or it might all go back


class _WithoutPandas(MetaPathFinder):
    """pyarrow loads pandas whenever it can, which takes a third of a second. No command uses it."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The commands run without pandas", name=name)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Ctrl+C or SIGTERM ends in `KeyboardInterrupt`, which leaves no half-written file of people's details behind."""
    asked = False

    def stop(*_: object) -> None:
        nonlocal asked
        asked = True
        raise KeyboardInterrupt

    def ask_again(lost: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised in a finaliser, and every import ends in one.
        if isinstance(lost.exc_value, KeyboardInterrupt):
            threading.Timer(0.01, _thread.interrupt_main, [signal.SIGTERM]).start()
        else:
            sys.__unraisablehook__(lost)

    # A job that a shell starts in the background is meant to ignore Ctrl+C.
    signals = [one for one in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(one) != signal.SIG_IGN]
    for one in signals:
        signal.signal(one, stop)
    sys.unraisablehook = ask_again
    try:
        yield
    except Exception:
        # A library that is stopped while it loads raises an error of its own.
        if asked:
            raise KeyboardInterrupt from None
        raise
    finally:
        for one in signals:
            signal.signal(one, signal.SIG_DFL)


def tune_process() -> None:
    sys.meta_path.insert(0, _WithoutPandas())
    # A thread between two array operations would otherwise wait 5 ms for one that is running Python.
    sys.setswitchinterval(0.0005)
    # NumPy's algebra threads spin for a while when it loads, and no command has work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if library := _glibc():
        # Otherwise each column-sized array goes back to the system when freed, and the next one faults in afresh.
        for option, size in _MALLOC_OPTIONS.items():
            library.mallopt(option, size)
    # Nearly all the objects are modules and word lists, which stay; the bulk of the data is in arrays.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Spares the search for cycles among objects that end with the process anyway.
    atexit.register(gc.freeze)


def warm_heap(paths: Iterable[Path]) -> None:
    """Touch, on a core that is idle while the libraries load, memory that reading these files will need anyway."""
    size = 0
    for path in paths:
        with suppress(OSError, ValueError):  # the reader will say what is wrong
            size += _BYTES_FOR_ONE_READ * path.stat().st_size

    def touch(library: ctypes.CDLL, size: int) -> None:
        library.malloc.restype = ctypes.c_void_p
        if block := ctypes.c_void_p(library.malloc(ctypes.c_size_t(size))):
            ctypes.memset(block, 0, size)
            library.free(block)

    if library := _glibc():
        threading.Thread(target=touch, args=(library, min(size, _MOST_BYTES_WARMED)), daemon=True).start()


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "mallopt") else None
