"""The SQL functions that DuckDB and Spark share. Each takes pyarrow columns and gives text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from urlesc._urlesc import decode, encode, fix, param, part, show

Function = Callable[..., Any]


def functions(charset: str, errors: str) -> dict[str, Function]:
    reading: dict[str, Any] = {"charset": charset, "errors": errors}
    # A wrong option fails here, and not in a query.
    decode([], **reading)
    return {
        "urlesc_encode": _of_value(encode, {}),
        "urlesc_decode": _of_value(decode, reading),
        "urlesc_fix": _of_value(fix, {"errors": errors}),
        "urlesc_show": _of_value(show, reading),
        "urlesc_param": _of_url_and_name(param, reading),
        "urlesc_part": _of_url_and_name(part, {"errors": errors}),
    }


# These give lambdas because Spark reads a function's annotations, and refuses Any.
def _of_value(function: Function, options: dict[str, Any]) -> Function:
    return lambda value: function(value, **options)


def _of_url_and_name(function: Function, options: dict[str, Any]) -> Function:
    return lambda url, name: _by_name(function, url, name, options)


def _by_name(function: Function, urls: Any, names: Any, options: dict[str, Any]) -> Any:
    import pyarrow as pa

    distinct = names.unique().to_pylist()
    if len(distinct) == 1 and distinct[0] is not None:
        return function(urls, distinct[0], **options)
    rows = zip(urls.to_pylist(), names.to_pylist(), strict=True)
    results = [None if None in row else function(*row, **options) for row in rows]
    return pa.array(results, pa.string())
