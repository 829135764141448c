"""Hands a column to the compiled module, and gives the result back as the same kind."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from urlesc._urlesc import Job


def run(job: Job, column: Any) -> object:
    if _is(column, "pyarrow", "Array"):
        return sys.modules["pyarrow"].array(job.on_arrow(column)[0])
    if _is(column, "pyarrow", "ChunkedArray"):
        return _on_chunks(job, column)
    if _is(column, "polars", "Series"):
        return _on_polars(job, column)
    if _is(column, "pandas", "Series"):
        return _on_pandas(job, column)
    if _is(column, "pandas", "Index"):
        return sys.modules["pandas"].Index(_on_pandas(job, column.to_series()))
    raise TypeError(
        "expected str, bytes, a list, or a pyarrow, Polars or pandas column,"
        f" not {type(column).__name__}{_hint(column)}"
    )


def _is(value: object, module: str, name: str) -> bool:
    # A library that is not loaded has made no column, so none is imported to ask.
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _hint(value: object) -> str:
    if _is(value, "polars", "Expr"):
        return "; in an expression, use .map_batches(urlesc.decode, return_dtype=pl.String)"
    if type(value).__module__.startswith("pyspark."):
        return "; for Spark, use urlesc.spark"
    return ""


def _on_chunks(job: Job, column: object) -> Any:
    import pyarrow as pa

    return pa.chunked_array([pa.array(chunk) for chunk in job.on_arrow(column)])


def _on_polars(job: Job, column: pl.Series) -> pl.Series:
    import polars as pl

    # Polars exports some other types, Null among them, in forms that only Polars can read.
    if column.dtype == pl.Null:
        column = column.cast(pl.String)
    elif column.dtype.base_type() not in (pl.String, pl.Binary, pl.Categorical, pl.Enum):
        raise TypeError(f"expected a column of strings or binary values, not of {column.dtype}")
    chunks = [pl.Series(chunk) for chunk in job.on_arrow(column)]
    return pl.concat(chunks, rechunk=False).alias(column.name)


def _on_pandas(job: Job, column: pd.Series[Any]) -> pd.Series[Any]:
    import pandas as pd

    dtype: Any = column.dtype
    values: Any
    if isinstance(dtype, pd.CategoricalDtype) and job.gives != "objects":
        values = _on_categories(job, column)
    elif getattr(dtype, "storage", "").startswith("pyarrow"):
        array: Any = column.array
        values = _on_chunks(job, array.__arrow_array__())
        if isinstance(dtype, pd.StringDtype) and values.type in ("string", "large_string"):
            values = dtype.__from_arrow__(values)  # type: ignore[attr-defined]
        else:
            values = pd.arrays.ArrowExtensionArray(values)
    else:
        values = _on_objects(job, column)
        if isinstance(dtype, pd.StringDtype) and job.gives == "text":
            values = pd.array(values, dtype=dtype)
    # Without the dtype, pandas would guess one for an array of objects.
    return pd.Series(values, index=column.index, name=column.name, dtype=values.dtype, copy=False)


def _on_objects(job: Job, column: pd.Series[Any]) -> Any:
    import numpy as np

    objects = column.to_numpy(dtype=object)
    missing = column.isna().to_numpy()
    results = job.on_list(np.where(missing, np.array(None), objects).tolist())
    values = np.fromiter(results, dtype=object, count=len(results))
    # None, NaN and NA each stay what they were.
    values[missing] = objects[missing]
    return values


def _on_categories(job: Job, column: pd.Series[Any]) -> Any:
    import numpy as np
    import pandas as pd

    from urlesc._error import Error

    used = column.cat.remove_unused_categories().cat
    try:
        results = job.on_list(used.categories.tolist())
    except Error:
        # That error has the place of a category; this one has the row.
        _on_objects(job, column)
        raise
    # Categories that convert alike merge, and a null result is no category.
    new_codes, categories = pd.factorize(np.array(results, dtype=object))
    codes = np.append(new_codes, -1)[used.codes.to_numpy()]
    return pd.Categorical.from_codes(codes, pd.Index(categories.tolist()), ordered=used.ordered)
