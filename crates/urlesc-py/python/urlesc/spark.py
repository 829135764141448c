"""Column functions for PySpark 4.1 or later, which run as Arrow UDFs.

Each takes a column or its name, and the keywords of its namesake in `urlesc`.
The package must be installed on the executors too.
"""

from collections.abc import Callable
from typing import Any, cast

import pyarrow as pa
from pyspark.sql import Column, functions
from pyspark.sql.types import BinaryType, StringType

import urlesc

__all__ = ["decode", "encode", "fix", "param", "show"]


def encode(column: Column | str, **options: Any) -> Column:
    """Escape each value, as `urlesc.encode` does."""
    return _apply(urlesc.encode, column, options)


def decode(column: Column | str, **options: Any) -> Column:
    """Decode each value, as `urlesc.decode` does. With errors="null", no row stops the job."""
    return _apply(urlesc.decode, column, options)


def fix(column: Column | str, **options: Any) -> Column:
    """Make each URL valid, as `urlesc.fix` does."""
    return _apply(urlesc.fix, column, options)


def show(column: Column | str, **options: Any) -> Column:
    """Make each URL or log line readable, as `urlesc.show` does."""
    return _apply(urlesc.show, column, options)


def param(column: Column | str, name: str, **options: Any) -> Column:
    """Give the first value of `name` in each URL, or null, as `urlesc.param` does."""
    return _apply(urlesc.param, column, {"name": name, **options})


def _apply(function: Callable[..., Any], column: Column | str, options: dict[str, Any]) -> Column:
    # A wrong option fails here, on the driver, and not in every task.
    function([], **options)

    def convert(batch: pa.Array) -> pa.Array:
        return function(batch, **options)

    # Spark names the result after the function: decode(url).
    convert.__name__ = function.__name__
    result_type = BinaryType() if options.get("bytes") else StringType()
    # PySpark's stubs lack this form of arrow_udf.
    result: Column = cast(Any, functions).arrow_udf(convert, result_type)(column)
    return result
