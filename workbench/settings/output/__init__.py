"""The settings that act at export. Changing one needs no new run."""

OUTPUT_TABLES = ("output", "merge", "mailing", "salutations")
TABLES_OF_NO_BEARING = (*OUTPUT_TABLES, "engine", "paging")  # on what a run finds
