"""One record from the rows of a group: merged values, filled blanks, and the map from drops to selects."""
