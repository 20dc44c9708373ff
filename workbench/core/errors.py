"""The errors that users are meant to see."""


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
