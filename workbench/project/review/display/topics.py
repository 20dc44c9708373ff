"""The kinds of case in the review queue, with their names and counts."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.matching import Doubt
from workbench.export.doubts import doubt_setting
from workbench.project.review.cases import TOPICS, Cases, Topic
from workbench.project.review.state import Review
from workbench.settings.doubts import Answer

_WORDS = {
    Topic.ASKED_AGAIN: ("Asked again", "You decided these before, but something in them has changed."),
    Topic.HITS: ("Suppression hits", "Weak hits, near misses, half of a joint name, or one record that fits several."),
    Topic.WEAK_GROUPS: ("Weak groups", "Groups whose weakest pair scores under the review score."),
    Topic.NEAR_MISSES: ("Near misses", "Pairs that came close to matching. Both rows are mailed meanwhile."),
    Topic.SURE_GROUPS: ("Other groups", "The groups that raise no doubt, weakest first."),
}


@dataclass(frozen=True)
class TopicCount:
    topic: Topic | Doubt
    title: str
    help: str
    cases: range  # its cases' places in the queue
    left: int  # of those, how many are still to be answered
    settled: Answer | None  # for a kind of doubt, how the run settled it


def count_topics(review: Review, queue: Cases, pending: Mask) -> list[TopicCount]:
    """The kinds that have cases or are settled, in the queue's order."""
    starts, counts = queue.topic.searchsorted(np.arange(len(TOPICS) + 1, dtype=np.int8)).tolist(), []
    for topic, start, end in zip(TOPICS, starts, starts[1:], strict=False):
        settled = review.result.settings.doubts.answer_to(topic) if isinstance(topic, Doubt) else None
        if end > start or settled:
            left = int(np.count_nonzero(pending[start:end]))
            counts.append(TopicCount(topic, *_words(topic), range(start, end), left, settled))
    return counts


def _words(topic: Topic | Doubt) -> tuple[str, str]:
    if isinstance(topic, Topic):
        return _WORDS[topic]
    setting = doubt_setting(topic)
    return setting.label, setting.help
