"""The results of a run, and what the operator decides about them."""
