"""The tabs of the Dedupe form."""
