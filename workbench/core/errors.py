"""The errors that users are meant to see."""

import errno

# How Python, Arrow and the system's loader say so, when what they could not make is a thread or a library.
_NO_ROOM = ("can't start new thread", "Failed to launch worker thread", "failed to map segment", "bad_alloc")


class InputError(Exception):
    """Bad input. The message names the file, row, column or setting, and is shown as it is."""


class SettingError(InputError):
    """A setting that cannot be used."""

    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(f"Setting {setting}: {reason}")
        self.setting = setting
        self.reason = reason


class ExpressionError(InputError):
    """A key or condition that cannot be used. `position` is the offset of the fault in `text`."""

    def __init__(self, text: str, position: int, reason: str) -> None:
        super().__init__(f'{reason} (at character {position + 1} of "{text[:200]}")')
        self.text = text
        self.position = position
        self.reason = reason


def is_lack_of_memory(error: BaseException | None) -> bool:
    while error is not None:
        is_told = isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        if is_told or any(words in str(error) for words in _NO_ROOM):
            return True
        error = error.__cause__ or error.__context__
    return False
