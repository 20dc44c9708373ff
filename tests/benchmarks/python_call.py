"""Does a job as a pandas user would, from file to file: python -m tests.benchmarks.python_call JOB.toml FOLDER"""

import sys
import tomllib
from pathlib import Path

import pandas as pd

import workbench

if __name__ == "__main__":
    job, folder = map(Path, sys.argv[1:])
    settings = tomllib.loads(job.read_text("utf-8"))
    frame = pd.read_csv(settings["sources"][0]["path"], dtype=str, keep_default_na=False)
    folder.mkdir(exist_ok=True)
    # Not to_csv, which would take longer than the call that is being timed.
    workbench.dedupe(frame, settings).cleaned.to_parquet(folder / "cleaned.parquet")
