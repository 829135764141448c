"""What differs between versions of pyarrow, Polars and pandas. It also runs on the oldest."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import urlesc

ROWS = ["/?q=a%20b", None, "/?q=a%20value%20too%20long%20to%20be%20inlined"]
VALUES = ["a b", None, "a value too long to be inlined"]


@pytest.mark.parametrize(
    "layout", [pa.string(), pa.string_view(), pa.dictionary(pa.int32(), pa.string())]
)
def test_pyarrow_columns(layout):
    column = pa.array(ROWS, layout)
    assert urlesc.param(column, "q").to_pylist() == VALUES
    assert urlesc.param(pa.chunked_array([column] * 2), "q").to_pylist() == VALUES * 2
    assert urlesc.param(column, ["q"]).field("q").to_pylist() == VALUES
    assert urlesc.query(column)[0].as_py() == [{"name": "q", "value": "a b"}]


def test_polars_columns_and_expressions():
    frame = pl.DataFrame({"url": ROWS})
    assert urlesc.param(frame["url"], "q").to_list() == VALUES
    assert urlesc.query(frame["url"]).to_list()[0] == [{"name": "q", "value": "a b"}]
    assert frame.select(urlesc.param(pl.col("url"), "q"))["url"].to_list() == VALUES
    assert frame.select(urlesc.param(pl.col("url"), ["q"])).unnest("url")["q"].to_list() == VALUES


@pytest.mark.parametrize("dtype", [pl.Categorical, pl.Enum(ROWS[::2])])
def test_a_polars_categorical_works_or_names_the_version(dtype):
    column = pl.Series("url", ROWS, dtype)
    assert column.to_frame().select(urlesc.param(pl.col("url"), "q"))["url"].to_list() == VALUES
    if [int(number) for number in pl.__version__.split(".")[:2]] >= [1, 35]:
        assert urlesc.param(column, "q").to_list() == VALUES
    else:
        with pytest.raises(ImportError, match=r"Polars 1\.35 or later for this categorical"):
            urlesc.param(column, "q")


@pytest.mark.parametrize(
    ("library", "version", "column", "words"),
    [
        (pa, "15.0.2", pa.array(ROWS), r"pyarrow 16\.0 or later .* not 15\.0\.2"),
        (pl, "1.5.0", pl.Series(ROWS), r"Polars 1\.6 or later .* not 1\.5\.0"),
        (pl, "0.20.31", pl.col("url"), r"Polars 1\.6 or later"),
    ],
)
def test_an_older_version_is_named_in_the_error(monkeypatch, library, version, column, words):
    monkeypatch.setattr(library, "__version__", version)
    with pytest.raises(ImportError, match=words):
        urlesc.decode(column)


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]"])
def test_pandas_columns(dtype):
    column = pd.Series(ROWS, dtype=dtype)
    assert urlesc.param(column, "q").equals(pd.Series(VALUES, dtype=dtype))
    assert urlesc.param(column, ["q"])["q"].equals(pd.Series(VALUES, dtype=dtype))


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]"])
def test_pandas_categories_that_differ_after_a_nul_stay_apart(dtype):
    column = pd.Series(["a%00b", "a%00c", "a", "%61"], dtype=dtype).astype("category")
    result = urlesc.decode(column)
    assert (result.tolist(), len(result.cat.categories)) == (["a\0b", "a\0c", "a", "a"], 3)
