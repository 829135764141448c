"""Polars, pandas and DuckDB."""

import math

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pandas.testing import assert_index_equal, assert_series_equal

import urlesc

PANDAS_TYPES = [
    object,
    "str",
    "string[python]",
    "string[pyarrow]",
    "category",
    pd.ArrowDtype(pa.string()),
]


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars_keeps_name_type_and_nulls(dtype):
    parts = [pl.Series("url", rows, dtype) for rows in (["x", "a%20b"], [None, "%C3%A9" * 9])]
    result = urlesc.decode(pl.concat(parts, rechunk=False)[1:])
    assert (result.name, result.dtype, result.to_list()) == ("url", dtype, ["a b", None, "é" * 9])


@pytest.mark.parametrize("rows", [[], [None]])
def test_polars_columns_of_no_type_give_strings(rows):
    result = urlesc.decode(pl.Series(rows))
    assert (result.dtype, result.to_list()) == (pl.String, rows)


@pytest.mark.parametrize(
    "column", [pl.Series([1]), pl.Series([1], dtype=pl.Int128), pl.Series([object()])]
)
def test_polars_columns_of_other_types_are_refused(column):
    with pytest.raises(TypeError, match="expected a column of strings"):
        urlesc.decode(column)


def test_polars_expression():
    frame = pl.LazyFrame({"url": ["a%20b", None]})
    decoded = pl.col("url").map_batches(urlesc.decode, pl.String, is_elementwise=True)
    assert frame.select(decoded).collect()["url"].to_list() == ["a b", None]
    with pytest.raises(TypeError, match="map_batches"):
        urlesc.decode(pl.col("url"))


def test_polars_pairs():
    assert urlesc.query(pl.Series(["a=1", None])).to_list() == [[{"name": "a", "value": "1"}], None]


@pytest.mark.parametrize("dtype", PANDAS_TYPES)
def test_pandas_keeps_name_index_type_and_nulls(dtype):
    def series(rows):
        return pd.Series(rows, index=[7, 7, 3, 1], name="url", dtype=dtype)

    column = series(["a%20b", None, "a b", "c"])
    assert_series_equal(urlesc.decode(column), series(["a b", None, "a b", "c"]))
    assert urlesc.decode(column[:0]).empty
    assert urlesc.decode(column, bytes=True).iloc[0] == b"a b"
    assert urlesc.param(column, "q").isna().all()
    assert len(urlesc.query(series(["a=1&b=2"] * 4)).iloc[0]) == 2


@pytest.mark.parametrize("dtype", PANDAS_TYPES)
def test_pandas_errors_have_the_position_of_the_row(dtype):
    column = pd.Series(["a", None, "%"], index=[5, 6, 7], dtype=dtype)
    with pytest.raises(urlesc.Error) as caught:
        urlesc.decode(column)
    assert caught.value.row == 2
    assert urlesc.decode(column, errors="null").isna().tolist() == [False, True, True]


def test_pandas_objects_keep_each_kind_of_null():
    result = urlesc.decode(pd.Series([None, math.nan, pd.NA, b"%41"], dtype=object)).tolist()
    assert list(map(repr, result)) == ["None", "nan", "<NA>", "'A'"]


def test_a_pandas_column_that_was_read_as_all_nan_stays_null():
    assert urlesc.decode(pd.Series([math.nan])).isna().all()


def test_pandas_index():
    assert_index_equal(urlesc.decode(pd.Index(["a%20b"], name="n")), pd.Index(["a b"], name="n"))


def test_duckdb_arrow_function():
    database = duckdb.connect()
    database.create_function(
        "decode_url",
        lambda column: urlesc.decode(column, errors="null"),
        ["VARCHAR"],
        "VARCHAR",
        type="arrow",
        null_handling="special",
    )
    rows = database.sql("SELECT decode_url(v) FROM (VALUES ('a%20b'), (NULL), ('%FF')) t(v)")
    assert rows.fetchall() == [("a b",), (None,), (None,)]
