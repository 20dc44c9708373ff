import pyarrow as pa
import pytest

from tests.files.lists import csv_text, load, load_text, write
from workbench.core.errors import InputError
from workbench.files import limits


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "a," * 2_000 + "a\n", "2,001 columns"),
        (lambda: "a," * 300_000 + "a\n", "columns.*the limit is 2,000"),
        (lambda: csv_text() + "a," * 5_000 + "\n", "5,001 columns in row 6"),
        (lambda: csv_text() + "1,2," + "x" * 1_000_001 + ",4,5\n", "cell in row 6, column 3, that is over the limit"),
        (lambda: csv_text() + "x" * 10_000_000, "row over the limit"),
        (lambda: "a," * 1_999 + "a\n" + "a,b\n" * 600_000, "1,000,000,000 cells"),
    ],
)
def test_text_past_a_limit_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load_text(tmp_path, content())


@pytest.mark.parametrize(
    ("limit", "like", "cause"),
    [
        ("MAX_UNPACKED_BYTES", "xlsx", "unpacks to more"),
        ("MAX_FILE_BYTES", "parquet", "unpacks to more"),
        ("MAX_FILE_BYTES", "csv", "over the limit"),
    ],
)
def test_a_file_past_a_size_limit_is_refused(tmp_path, monkeypatch, limit, like, cause):
    path = write(tmp_path, pa.table({"Name": pa.repeat("Al Tull", 20_000)}), like)
    monkeypatch.setattr(limits, limit, 100_000)
    with pytest.raises(InputError, match=cause):
        load(path)
