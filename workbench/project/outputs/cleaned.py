"""The file to mail."""

import numpy as np

from workbench.project.outputs.outcome import Outcome, Sheet


def cleaned(outcome: Outcome) -> Sheet:
    return outcome.own_columns(np.flatnonzero(outcome.mailed))
