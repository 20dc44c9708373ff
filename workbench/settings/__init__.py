"""The settings schema, job files, and the grammar of keys and conditions."""
