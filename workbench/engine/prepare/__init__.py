"""The first stage: normalises and parses the lists into the fields that every later stage reads."""
