"""The settings that act at export. Changing one needs no new run."""

OUTPUT_TABLES = ("output", "merge", "mailing", "salutations")
