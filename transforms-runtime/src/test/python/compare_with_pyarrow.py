"""Asserts that pyarrow reads the values of PyarrowTest from the sink in argv[2], which has the format in argv[1]."""

import sys
from datetime import date, datetime, timezone
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from pyarrow import csv, json, orc, parquet

UTC = timezone.utc
MICROS_UTC = pa.timestamp("us", "UTC")

# By column: its type, and its values in the order of id. A last row of nulls follows.
EXPECTED = {
    "flag": (pa.bool_(), [True, False]),
    "tiny": (pa.int8(), [-128, 127]),
    "small": (pa.int16(), [-32768, 32767]),
    "regular": (pa.int32(), [-(2**31), 2**31 - 1]),
    "big": (pa.int64(), [-(2**63), 2**53 + 1]),
    "single": (pa.float32(), [-0.0, 1.5]),
    "twice": (pa.float64(), [5e-324, 2e23]),
    "special": (pa.float64(), [float("nan"), float("-inf")]),
    "money": (pa.decimal128(9, 2), [Decimal("-0.01"), Decimal("9999999.99")]),
    "exact": (pa.decimal128(38, 10), [Decimal("0E-10"), Decimal("9" * 28 + "." + "9" * 10)]),
    "text": (pa.string(), ["", ' \U0001f600,"é"\n\\ ']),
    "day": (pa.date32(), [date(1600, 2, 29), date(9999, 12, 31)]),
    "instant": (MICROS_UTC, [datetime(1969, 12, 31, 23, 59, 58, 1, UTC), datetime(2027, 1, 7, 8, 0, 0, 999999, UTC)]),
    "extreme": (MICROS_UTC, [datetime(1600, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, 23, 59, 59, 999999, UTC)]),
    "wall": (pa.timestamp("us"), [datetime(1900, 1, 1), datetime(2027, 3, 14, 2, 30, 0, 1)]),
    "bytes": (pa.binary(), [b"", b"\xff\x00"]),
    "list": (pa.list_(pa.int32()), [[], [1, None]]),
    "record": (pa.struct([("x", pa.int32()), ("y", pa.string())]), [{"x": None, "y": None}, {"x": 1, "y": "a"}]),
    "pairs": (pa.map_(pa.string(), pa.int32()), [[], [("k", 1), ("n", None)]]),
}


def read_table(file_format: str, file: Path, names: list[str]) -> pa.Table:
    schema = pa.schema([("id", pa.int32())] + [(name, EXPECTED[name][0]) for name in names])
    match file_format:
        case "parquet":
            return parquet.read_table(file)
        case "orc":
            return orc.read_table(file)
        case "json":
            # This reader has no dates, so they are cast from text.
            as_text = schema.set(schema.get_field_index("day"), pa.field("day", pa.string()))
            return json.read_json(file, parse_options=json.ParseOptions(explicit_schema=as_text)).cast(schema)
        case _:
            options = csv.ConvertOptions(
                column_types=schema, null_values=[""], strings_can_be_null=True, quoted_strings_can_be_null=False
            )
            return csv.read_csv(file, parse_options=csv.ParseOptions(newlines_in_values=True), convert_options=options)


def main(file_format: str, directory: str, *names: str) -> None:
    (file,) = Path(directory).glob("part-*")
    table = read_table(file_format, file, list(names)).sort_by("id")
    mismatches = []
    for name in names:
        arrow_type, values = EXPECTED[name]
        # repr tells -0.0 from 0.0, and takes NaN as equal to itself.
        expected = repr(pa.array([*values, None], arrow_type).to_pylist())
        actual = repr(table[name].cast(arrow_type).to_pylist())
        if actual != expected:
            mismatches.append(f"{name} ({table[name].type}): expected {expected}, but read {actual}")
    sys.exit("\n".join(mismatches) or None)


main(*sys.argv[1:])
