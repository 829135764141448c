"""Percent-encoding and decoding for strings, lists and data frame columns.

Each function but `build` takes a str, bytes, a list or tuple of them, or a
pyarrow, Polars, pandas or NumPy column. Each comes back as the same kind.

>>> encode("a b&c")
'a%20b%26c'
>>> decode(["caf%C3%A9", None, "100%"], errors="keep")
['café', None, '100%']
"""

from urlesc._error import Error
from urlesc._report import Report
from urlesc._urlesc import (
    __version__,
    build,
    decode,
    encode,
    fix,
    inspect,
    param,
    query,
    show,
)

__all__ = [
    "Error",
    "Report",
    "__version__",
    "build",
    "decode",
    "encode",
    "fix",
    "inspect",
    "param",
    "query",
    "show",
]
