"""Why two rows were, or were not, put together."""

import re
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from workbench.core.fields import DATE_FIELDS
from workbench.core.matching import Grade
from workbench.core.progress import Progress
from workbench.engine import Explanation
from workbench.export.doubts import doubt_setting
from workbench.project.review.display.pairs import exclusion_text, explain_pair, pair_notes, partner_of, why_select
from workbench.project.review.display.rows import reason_text, row_count, row_name
from workbench.project.review.state import Review
from workbench.ui.form.captions import caption
from workbench.ui.form.conditions.clauses import in_words
from workbench.ui.form.conditions.subjects import field_subject
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, colour

_HINT = "To compare any two rows, choose both with Ctrl, or hold one with Alt+L and move to the other."
_TONES = {Grade.SURE: Tone.GOOD, Grade.LIKELY: Tone.GOOD, Grade.POSSIBLE: Tone.WARNING, Grade.NO_MATCH: Tone.DANGER}
_PLAIN_RULES = {"equal", "one_blank", "both_blank", "matrix", "otherwise"}  # their names add nothing to the grade

Asked = tuple[int | None, int | None, int]  # two rows, and the index of a level


class WhyPane(QTextBrowser):
    def __init__(self, session: ReviewSession) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setAccessibleName("Why")
        self._session, self._shown = session, False
        self._asked: Asked = None, None, 0
        self.worker = Worker(self)
        self.worker.problem.connect(lambda problem: self._say(str(problem)))
        session.restarted.connect(self._restart)

    def compare(self, a: int | None, b: int | None, level: int = 0) -> None:
        """With no `b`, the row is compared with whichever best explains its status."""
        self._asked = a, b, level
        # The first explanation after a project is opened parses the lists, and must not be cut short by each move.
        if self._shown and not self.worker.busy:
            self._explain()

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self.compare(*self._asked)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and "worker" in vars(self):
            self.compare(*self._asked)

    def _restart(self) -> None:
        self.worker.cancel()
        self.compare(None, None)

    def _explain(self) -> None:
        asked = a, b, level_index = self._asked
        if not self._session.history or a is None or max(a, b or 0) >= row_count(self._session.review):
            self._say("Choose a row to see why it was grouped, or why not.")
            return
        review, batch = self._session.review, self._session.batch
        b = partner_of(review, a, level_index) if b in (None, a) else b
        if b is None or max(a, b) >= review.rows_run:
            added = max(a, b or 0) >= review.rows_run
            reason = "An added row is compared at the next run" if added else reason_text(review, a)
            verdict = exclusion_text(review, a) or f"{reason or 'No other row came close to this one'}."
            self.setHtml(f"<b>{_tinted(verdict, Tone.TEXT)}</b><br>{_tinted(_HINT, Tone.MUTED)}")
            return

        def work(progress: Progress) -> tuple[Explanation, str]:
            found = explain_pair(review, batch, level_index, a, b, progress)
            return found, why_select(review, batch, a, b, in_words, progress)

        def show(outcome: tuple[Explanation, str]) -> None:
            self.setHtml(_page(self._session.review, a, b, *outcome))
            if self._asked != asked:
                self._explain()

        self.worker.start(work, show)

    def _say(self, text: str) -> None:
        self.setHtml(_tinted(text, Tone.MUTED))


def _page(review: Review, a: int, b: int, found: Explanation, preference: str) -> str:
    grades = [
        [
            escape(caption(part.name)),
            _tinted(caption(part.grade.name.lower()), _TONES.get(part.grade, Tone.MUTED)),
            f"<div align=right>{part.points}</div>",
            _tinted(". ".join(filter(None, (part.detail, _rule_text(part.rule)))), Tone.MUTED),
        ]
        for part in found.components
    ]
    total = f"<div align=right><b>{found.score}</b></div>"
    grades.append(["<b>Score</b>", "", total, _tinted(f"The minimum is {found.minimum}", Tone.MUTED)])
    parsed = [
        [
            _tinted(_field_caption(name), Tone.MUTED),
            *(_tinted(_readable(name, text), Tone.TEXT if one == other else Tone.WARNING) for text in (one, other)),
        ]
        for name, one, other in found.parsed
    ]
    heading = ["<b>Read as</b>", *(f"<b>{escape(row_name(review, row)[:60])}</b>" for row in (a, b))]
    keys = "Keys shared: " + ";  ".join(dict.fromkeys(found.shared_keys)) if found.shared_keys else "They share no key."
    notes = "".join(f"<br>{_tinted(note, Tone.ACCENT)}" for note in (*pair_notes(review, a, b), preference) if note)
    notes += "".join(f"<br>{_tinted(line, tone)}" for line, tone in _rule_lines(found))
    verdict = f"<b>{_tinted(found.verdict, Tone.GOOD if found.matched else Tone.DANGER)}</b>{notes}"
    left = f"{verdict}{_table(grades)}{_tinted(keys, Tone.MUTED)}"
    right = _table([heading, *parsed])
    return f"<table width=100%><tr><td width=52%>{left}</td><td width=2%></td><td>{right}</td></tr></table>"


def _rule_lines(found: Explanation) -> list[tuple[str, Tone]]:
    """The named rules that the grades do not show."""
    rules = found.rules
    doubts = ", ".join(doubt_setting(kind).label for kind in found.doubts)
    kinds = [
        (f"Doubt: {doubts}, by rule", rules.doubts, Tone.WARNING),
        ("Vetoed by rule", rules.vetoes, Tone.DANGER),
        ("Any clash is outweighed by rule", rules.outweighing, Tone.GOOD),
        ("Kept out of one group by rule", [rules.conflict] if rules.conflict else [], Tone.DANGER),
    ]
    return [(f"{title} {', '.join(map(_named, dict.fromkeys(names)))}", tone) for title, names, tone in kinds if names]


def _rule_text(rule: str) -> str:
    return "" if rule.rpartition(".")[2] in _PLAIN_RULES else f"Rule {_named(rule)}"


def _named(rule: str) -> str:
    """`same_surname` reads `“same surname”`."""
    return f"“{rule.rpartition('.')[2].replace('_', ' ')}”"


def _field_caption(name: str) -> str:
    return field_subject(name.removeprefix("Normalised")).label


def _readable(name: str, text: str) -> str:
    """A date is held as eight digits."""
    return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text) if name in DATE_FIELDS else text


def _table(rows: list[list[str]]) -> str:
    body = "".join(
        "<tr>" + "".join(f"<td style='padding-right: 10px'>{cell}</td>" for cell in row) + "</tr>" for row in rows
    )
    return f"<table cellspacing=0>{body}</table>"


def _tinted(text: str, tone: Tone) -> str:
    return f"<span style='color: {colour(tone).name()}'>{escape(text[:600])}</span>"
