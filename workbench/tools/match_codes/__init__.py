"""Match codes: text that is equal for values which are alike."""
