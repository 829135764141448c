"""Polars, pandas, NumPy and DuckDB."""

import math
from functools import partial

import duckdb
import numpy as np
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
    with pytest.raises(TypeError, match="must be a column of strings"):
        urlesc.decode(column)


def test_polars_expression():
    frame = pl.LazyFrame({"url": ["a%20b", None]})
    decoded = pl.col("url").map_batches(urlesc.decode, pl.String, is_elementwise=True)
    assert frame.select(decoded).collect()["url"].to_list() == ["a b", None]


@pytest.mark.parametrize("dtype", [pl.String, pl.Binary, pl.Categorical])
@pytest.mark.parametrize(
    "function",
    [
        urlesc.encode,
        urlesc.decode,
        urlesc.fix,
        urlesc.show,
        urlesc.query,
        urlesc.inspect,
        partial(urlesc.decode, bytes=True),
        partial(urlesc.query, drop="q"),
        partial(urlesc.param, name="q"),
        partial(urlesc.param, name=["q", "n"]),
        partial(urlesc.part, name="host"),
    ],
)
def test_an_expression_gives_what_its_column_does_and_knows_its_type(function, dtype):
    column = pl.Series("url", ["http://a.example/é?q=a%20b", None, ""])
    query = column.cast(dtype).to_frame().lazy().select(function(pl.col("url")))
    expected = function(column).to_frame()
    assert query.collect_schema() == expected.schema
    assert query.collect().equals(expected)


def test_an_unused_category_need_not_be_text():
    column = pd.Series(["%41", 1], dtype="category")
    assert urlesc.decode(column[:1]).tolist() == ["A"]
    with pytest.raises(TypeError, match="row 1"):
        urlesc.decode(column)


def test_a_fault_in_an_expression_is_explained():
    with pytest.raises(Exception, match='errors="null"'):
        pl.DataFrame({"url": ["%"]}).select(urlesc.decode(pl.col("url")))


@pytest.mark.parametrize("dtype", PANDAS_TYPES)
def test_several_names_give_a_data_frame(dtype):
    column = pd.Series(["/?a=1&b=%", None, "/?b=2"], index=[7, 7, 3], dtype=dtype)
    frame = urlesc.param(column, ["b", "a"], errors="null")
    assert (list(frame.columns), list(frame.index)) == (["b", "a"], [7, 7, 3])
    assert frame.fillna("-").to_numpy().tolist() == [["-", "1"], ["-", "-"], ["2", "-"]]
    assert frame["a"].dtype == (object if dtype == "category" else column.dtype)
    assert urlesc.param(column[:0], ["a"]).shape == (0, 1)
    assert urlesc.param(pd.Index(column), ["a"]).shape == (3, 1)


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


@pytest.mark.parametrize("dtype", PANDAS_TYPES)
def test_a_pandas_index_keeps_name_type_and_nulls(dtype):
    def index(rows):
        return pd.Index(rows, name="url", dtype=dtype)

    assert_index_equal(urlesc.decode(index(["a%20b", None])), index(["a b", None]))


def test_a_pandas_index_of_objects_is_read_as_it_is():
    index = pd.Index(["%41", None, "\ud800"], dtype=object)
    assert urlesc.decode(index, errors="null").tolist() == ["A", None, None]
    assert urlesc.query(index[:1]).tolist() == [urlesc.query("%41")]


@pytest.mark.parametrize("dtype", [object, "str"])
@pytest.mark.parametrize("faulty", [[], ["%"]])
def test_unused_categories_stay_unless_they_have_a_fault(dtype, faulty):
    def series(row, categories):
        return pd.Series(pd.Categorical([row], pd.Index(categories, dtype=dtype), ordered=True))

    column = series("%41", ["%43", *faulty, "%41", "%42"])
    assert_series_equal(urlesc.decode(column), series("A", ["C", "A", "B"]))


@pytest.mark.parametrize("dtype", PANDAS_TYPES)
@pytest.mark.parametrize(
    "take",
    [pd.Series.tolist, pd.Series.unique, pd.Series.to_numpy, lambda s: s.values, lambda s: s.array],
)
def test_what_is_taken_from_a_series_comes_back_as_the_same_kind(dtype, take):
    result = urlesc.decode(take(pd.Series(["a%20b", None], dtype=dtype)))
    assert repr(result) == repr(take(pd.Series(["a b", None], dtype=dtype)))


def test_a_numpy_array_of_text_gives_objects():
    result = urlesc.query(np.array(["a=1", "b=2"]))
    assert (result.shape, result.dtype, result[1]) == ((2,), object, [("b", "2")])


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table, lambda _: np.eye(2)])
def test_a_table_is_refused(table):
    with pytest.raises(TypeError, match="pass one column"):
        urlesc.decode(table({"url": ["a"]}))


def test_a_polars_enum_in_chunks_is_converted_as_one():
    part = pl.Series(["%41"], dtype=pl.Enum(["%41", "%42"]))
    result = urlesc.decode(pl.concat([part, part], rechunk=False))
    assert (result.to_list(), result.n_chunks()) == (["A", "A"], 1)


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


def test_duckdb_functions():
    database = duckdb.connect()
    urlesc.duckdb.register(database)
    database.execute("CREATE TABLE t AS FROM (VALUES ('http://a/é?q=%C3%A9'), ('/'), (NULL)) v(u)")
    rows = database.sql(
        "SELECT urlesc_encode(u), urlesc_decode(u), urlesc_fix(u), urlesc_show(u),"
        " urlesc_param(u, 'q'), urlesc_part(u, 'host') FROM t"
    )
    assert list(zip(*rows.fetchall(), strict=True)) == [
        ("http%3A%2F%2Fa%2F%C3%A9%3Fq%3D%25C3%25A9", "%2F", None),
        ("http://a/é?q=é", "/", None),
        ("http://a/%C3%A9?q=%C3%A9", "/", None),
        ("http://a/é?q=é", "/", None),
        ("é", None, None),
        ("a", None, None),
    ]


def test_duckdb_takes_a_name_for_each_row():
    database = duckdb.connect()
    urlesc.duckdb.register(database)
    rows = database.sql("SELECT urlesc_param('?a=1&b=2', n) FROM unnest(['b', NULL, 'a']) t(n)")
    assert rows.fetchall() == [("2",), (None,), ("1",)]


def test_duckdb_stops_at_a_fault_until_registered_otherwise():
    database, query = duckdb.connect(), "SELECT urlesc_decode('%D6%D0'), urlesc_decode('%')"
    urlesc.duckdb.register(database)
    with pytest.raises(duckdb.Error, match='errors="null"'):
        database.sql(query).fetchall()
    urlesc.duckdb.register(database, charset="gbk", errors="null")
    assert database.sql(query).fetchall() == [("中", None)]
