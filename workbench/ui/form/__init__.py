"""The Dedupe form. Its rows come from the settings schema, so a newly declared setting appears by itself."""
