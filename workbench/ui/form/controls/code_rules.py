"""The editor of a match-code definition's rules."""

from dataclasses import replace

from workbench.settings.catalogue import Setting
from workbench.settings.codes import TOKENS, CodeRule
from workbench.ui.form.controls.basic import Control
from workbench.ui.form.controls.entries import EntryDialog, EntryList
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone


class CodeRuleList(EntryList):
    entry_type, noun = CodeRule, "rule"

    def summary(self, entry: CodeRule) -> str:
        return f"{entry.weight:.2f}  {entry.name}: {', '.join(entry.tokens)}"

    def control(self, setting: Setting) -> Control:
        return super().control(replace(setting, default="") if setting.name == "name" else setting)

    def prepare(self, dialog: EntryDialog) -> None:
        known = next(tokens for definition, tokens in TOKENS.items() if self.setting.name.endswith(definition))
        hint = f"Put commas between tokens, and [ ] around one that may be blank. The tokens are {', '.join(known)}."
        dialog.body.insertWidget(1, plain_label(hint, wrap=True, tone=Tone.MUTED))
