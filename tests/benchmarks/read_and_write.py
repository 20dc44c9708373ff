"""Only reads a list and writes it twice, as a run does: python -m tests.benchmarks.read_and_write LIST.csv FOLDER"""

import sys
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

if __name__ == "__main__":
    path, folder = map(Path, sys.argv[1:])
    as_text = csv.ConvertOptions(column_types=dict.fromkeys(csv.open_csv(path).schema.names, pa.string()))
    table = csv.read_csv(path, convert_options=as_text)
    folder.mkdir(exist_ok=True)
    for name in "marked", "cleaned":
        csv.write_csv(table, folder / f"{name}.csv")
