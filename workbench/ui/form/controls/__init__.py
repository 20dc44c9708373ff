"""The controls that edit each kind of setting."""
