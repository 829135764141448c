"""Hands a column to the compiled module, and gives the result back as the same kind."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from urlesc._error import Error

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from urlesc._urlesc import Job


def run(job: Job, column: Any) -> object:
    if isinstance(column, tuple):
        return tuple(job.on_list(list(column)))
    if _is(column, "pyarrow", "Array"):
        return sys.modules["pyarrow"].array(job.on_arrow(column)[0])
    if _is(column, "pyarrow", "ChunkedArray"):
        return _on_chunks(job, column)
    if _is(column, "polars", "Series"):
        return _on_polars(job, column)
    if _is(column, "pandas", "Series"):
        return _on_pandas(job, column)
    if _is(column, "pandas", "Index"):
        return _on_index(job, column)
    if _is(column, "pandas.api.extensions", "ExtensionArray"):
        return _on_pandas(job, _series(column)).array
    if _is(column, "numpy", "ndarray") and column.ndim == 1:
        return _objects(job.on_list(column.tolist()))
    raise TypeError(
        "value must be str, bytes, a list, a tuple, or a pyarrow, Polars, pandas or NumPy column,"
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
    if (
        value is None
        or isinstance(value, float)
        or value is getattr(sys.modules.get("pandas"), "NA", None)
    ):
        return "; to keep nulls, pass the whole list or column"
    if isinstance(value, bytearray | memoryview):
        return "; pass bytes(value)"
    if len(getattr(value, "shape", ())) > 1:
        return "; pass one column"
    if isinstance(value, Iterable) and not hasattr(value, "items"):
        return "; pass list(value)"
    return ""


def _on_chunks(job: Job, column: object) -> Any:
    import pyarrow as pa

    return pa.chunked_array([pa.array(chunk) for chunk in job.on_arrow(column)])


def _on_polars(job: Job, column: pl.Series) -> pl.Series:
    import polars as pl

    if column.dtype.base_type() in (pl.Categorical, pl.Enum):
        # Polars writes and reads a dictionary for each chunk. This copies only the keys.
        column = column.rechunk()
    # Polars exports some other types, Null among them, in forms that only Polars can read.
    elif column.dtype == pl.Null:
        column = column.cast(pl.String)
    elif column.dtype not in (pl.String, pl.Binary):
        raise TypeError(
            f"value must be a column of strings or binary values, not of {column.dtype}"
        )
    chunks = [pl.Series(chunk) for chunk in job.on_arrow(column)]
    return pl.concat(chunks, rechunk=False).alias(column.name)


def _series(values: Any) -> pd.Series[Any]:
    import pandas as pd

    # Without the dtype, pandas would guess one for objects, and change their nulls.
    series: pd.Series[Any] = pd.Series(values, dtype=values.dtype, copy=False)
    return series


def _objects(results: list[Any]) -> Any:
    import numpy as np

    # np.array would make lists of pairs into further dimensions.
    return np.fromiter(results, dtype=object, count=len(results))


def _on_index(job: Job, index: pd.Index[Any]) -> Any:
    import pandas as pd

    values = _on_pandas(job, _series(index.to_flat_index()))
    return pd.Index(values, dtype=values.dtype, name=index.name)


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
    values = _objects(job.on_list(np.where(missing, np.array(None), objects).tolist()))
    # None, NaN and NA each stay what they were.
    values[missing] = objects[missing]
    return values


def _on_categories(job: Job, column: pd.Series[Any]) -> Any:
    import numpy as np
    import pandas as pd

    try:
        results = _on_index(job, column.cat.categories)
    except Error:
        results = None
    if results is None:
        # This raises with the row, if a row has the fault. If none has, the category can go.
        _on_objects(job, column)
        sound = [not _is_faulty(job, category) for category in column.cat.categories]
        column = column.cat.set_categories(column.cat.categories[sound])
        results = _on_index(job, column.cat.categories)
    # Categories that convert alike merge, and a null result is no category.
    new_codes, categories = results.factorize()
    codes = np.append(new_codes, -1)[column.cat.codes.to_numpy()]
    return pd.Categorical.from_codes(codes, categories, ordered=column.cat.ordered)


def _is_faulty(job: Job, value: object) -> bool:
    try:
        job.on_list([value])
    except Error:
        return True
    return False
