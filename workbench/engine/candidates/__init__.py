"""The key stage: which pairs of rows are worth comparing."""
