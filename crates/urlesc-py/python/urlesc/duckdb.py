"""SQL functions for DuckDB, which run on Arrow batches and so need pyarrow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

__all__ = ["register"]


def register(
    connection: DuckDBPyConnection,
    *,
    charset: str = "utf-8",
    errors: Literal["fail", "keep", "replace", "null"] = "fail",
) -> None:
    """Add urlesc_encode, _decode, _fix, _show, _param(url, name) and _part(url, name).

    `charset` is what escapes are read as, and `errors` says what a fault does.
    A second call replaces the functions of the first.

    >>> import duckdb, urlesc
    >>> connection = duckdb.connect()
    >>> urlesc.duckdb.register(connection, errors="null")
    >>> connection.sql("SELECT urlesc_param('/s?q=a+b', 'q'), urlesc_decode('5%')").fetchall()
    [('a b', None)]
    """
    from contextlib import suppress

    from duckdb import InvalidInputException

    from urlesc._sql import functions

    # The stubs of DuckDB want enums, whose module differs between its versions.
    database: Any = connection
    for name, function in functions(charset, errors).items():
        with suppress(InvalidInputException):
            database.remove_function(name)
        parameters = ["VARCHAR"] * function.__code__.co_argcount
        # Without "special", DuckDB refuses a null result.
        database.create_function(
            name, function, parameters, "VARCHAR", type="arrow", null_handling="special"
        )
