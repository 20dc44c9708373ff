"""Sources, settings, results and decisions, with no Qt."""
