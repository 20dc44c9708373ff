"""Finds the duplicates. `pipeline.run` lists the stages."""
