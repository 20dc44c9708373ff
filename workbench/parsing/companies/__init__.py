"""Company names."""
