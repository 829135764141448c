# Overloads that never give None come first, and overlap the wider ones on purpose.
# mypy: disable-error-code="overload-overlap"
from collections.abc import Iterable, Mapping
from typing import (
    Any,
    Literal,
    Protocol,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    TypeVar,
    final,
    overload,
)

from typing_extensions import Unpack

from urlesc._report import Report

__all__ = [
    "Chunk",
    "Job",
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
__version__: str

# What pyarrow, Polars and pandas columns share, so that none of them need be installed.
class _Columnar(Protocol):
    def to_numpy(self) -> Any: ...

class _NumPyArray(Protocol):
    def ravel(self) -> Any: ...

_Column = TypeVar("_Column", bound=_Columnar | _NumPyArray)
_Item = TypeVar("_Item", bound=str | bytes | None)
_Text: TypeAlias = str | bytes
_Texts: TypeAlias = list[str] | list[bytes]
_Tuple: TypeAlias = tuple[str | bytes | None, ...]
_Pairs: TypeAlias = list[tuple[str, str]]
_Word: TypeAlias = str | SupportsIndex
_Policy: TypeAlias = Literal["fail", "keep", "replace"]
_AnyPolicy: TypeAlias = Literal[_Policy, "null"]

class _Encoding(TypedDict, total=False):
    escape: str
    char_class: str | None
    space: Literal["percent", "plus"] | None
    lower: bool
    keep_escapes: bool
    keep_unicode: bool
    unmappable: Literal["fail", "html"]

class _Decoding(TypedDict, total=False):
    js: bool
    keep_reserved: bool
    repeat: bool
    mojibake: bool
    printable: bool

class _Fixing(TypedDict, total=False):
    charset: str
    normalize: bool
    html: bool
    unmappable: Literal["fail", "html"]

class _Reading(TypedDict, total=False):
    charset: str
    js: bool

class _Splitting(_Reading, total=False):
    no_plus: bool
    separator: str
    html: bool

@final
class Chunk:
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]: ...

@final
class Job:
    @property
    def gives(self) -> Literal["text", "bytes", "objects"]: ...
    def on_list(self, values: list[Any]) -> list[Any]: ...
    def on_arrow(self, column: object) -> list[Chunk]: ...

@overload
def encode(
    value: _Text,
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail"] = ...,
    **options: Unpack[_Encoding],
) -> str: ...
@overload
def encode(
    value: _Text,
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail", "null"] = ...,
    **options: Unpack[_Encoding],
) -> str | None: ...
@overload
def encode(
    value: _Texts,
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail"] = ...,
    **options: Unpack[_Encoding],
) -> list[str]: ...
@overload
def encode(
    value: list[_Item],
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail", "null"] = ...,
    **options: Unpack[_Encoding],
) -> list[str | None]: ...
@overload
def encode(
    value: _Tuple,
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail", "null"] = ...,
    **options: Unpack[_Encoding],
) -> tuple[Any, ...]: ...
@overload
def encode(
    value: _Column,
    set: str = ...,
    keep: str = ...,
    charset: str = ...,
    *,
    errors: Literal["fail", "null"] = ...,
    **options: Unpack[_Encoding],
) -> _Column: ...
@overload
def decode(
    value: _Text,
    plus: bool = ...,
    charset: str = ...,
    errors: _Policy = ...,
    *,
    bytes: Literal[False] = ...,
    **options: Unpack[_Decoding],
) -> str: ...
@overload
def decode(
    value: _Text,
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: Literal[False] = ...,
    **options: Unpack[_Decoding],
) -> str | None: ...
@overload
def decode(
    value: _Texts,
    plus: bool = ...,
    charset: str = ...,
    errors: _Policy = ...,
    *,
    bytes: Literal[False] = ...,
    **options: Unpack[_Decoding],
) -> list[str]: ...
@overload
def decode(
    value: list[_Item],
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: Literal[False] = ...,
    **options: Unpack[_Decoding],
) -> list[str | None]: ...
@overload
def decode(
    value: _Text,
    plus: bool = ...,
    charset: str = ...,
    errors: _Policy = ...,
    *,
    bytes: Literal[True],
    **options: Unpack[_Decoding],
) -> bytes: ...
@overload
def decode(
    value: _Text,
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: Literal[True],
    **options: Unpack[_Decoding],
) -> bytes | None: ...
@overload
def decode(
    value: _Texts,
    plus: bool = ...,
    charset: str = ...,
    errors: _Policy = ...,
    *,
    bytes: Literal[True],
    **options: Unpack[_Decoding],
) -> list[bytes]: ...
@overload
def decode(
    value: list[_Item],
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: Literal[True],
    **options: Unpack[_Decoding],
) -> list[bytes | None]: ...
@overload
def decode(
    value: _Tuple,
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: bool = ...,
    **options: Unpack[_Decoding],
) -> tuple[Any, ...]: ...
@overload
def decode(
    value: _Column,
    plus: bool = ...,
    charset: str = ...,
    errors: _AnyPolicy = ...,
    *,
    bytes: bool = ...,
    **options: Unpack[_Decoding],
) -> _Column: ...
@overload
def fix(value: _Text, *, errors: _Policy = ..., **options: Unpack[_Fixing]) -> str: ...
@overload
def fix(value: _Text, *, errors: _AnyPolicy = ..., **options: Unpack[_Fixing]) -> str | None: ...
@overload
def fix(value: _Texts, *, errors: _Policy = ..., **options: Unpack[_Fixing]) -> list[str]: ...
@overload
def fix(
    value: list[_Item], *, errors: _AnyPolicy = ..., **options: Unpack[_Fixing]
) -> list[str | None]: ...
@overload
def fix(
    value: _Tuple, *, errors: _AnyPolicy = ..., **options: Unpack[_Fixing]
) -> tuple[Any, ...]: ...
@overload
def fix(value: _Column, *, errors: _AnyPolicy = ..., **options: Unpack[_Fixing]) -> _Column: ...
@overload
def show(value: _Text, *, errors: _Policy = ..., **options: Unpack[_Reading]) -> str: ...
@overload
def show(value: _Text, *, errors: _AnyPolicy = ..., **options: Unpack[_Reading]) -> str | None: ...
@overload
def show(value: _Texts, *, errors: _Policy = ..., **options: Unpack[_Reading]) -> list[str]: ...
@overload
def show(
    value: list[_Item], *, errors: _AnyPolicy = ..., **options: Unpack[_Reading]
) -> list[str | None]: ...
@overload
def show(
    value: _Tuple, *, errors: _AnyPolicy = ..., **options: Unpack[_Reading]
) -> tuple[Any, ...]: ...
@overload
def show(value: _Column, *, errors: _AnyPolicy = ..., **options: Unpack[_Reading]) -> _Column: ...
@overload
def query(
    value: _Text, *, drop: None = ..., errors: _Policy = ..., **options: Unpack[_Splitting]
) -> _Pairs: ...
@overload
def query(
    value: _Text, *, drop: None = ..., errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> _Pairs | None: ...
@overload
def query(
    value: _Texts, *, drop: None = ..., errors: _Policy = ..., **options: Unpack[_Splitting]
) -> list[_Pairs]: ...
@overload
def query(
    value: list[_Item], *, drop: None = ..., errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> list[_Pairs | None]: ...
@overload
def query(
    value: _Text, *, drop: Iterable[str], errors: _Policy = ..., **options: Unpack[_Splitting]
) -> str: ...
@overload
def query(
    value: _Text, *, drop: Iterable[str], errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> str | None: ...
@overload
def query(
    value: _Texts, *, drop: Iterable[str], errors: _Policy = ..., **options: Unpack[_Splitting]
) -> list[str]: ...
@overload
def query(
    value: list[_Item],
    *,
    drop: Iterable[str],
    errors: _AnyPolicy = ...,
    **options: Unpack[_Splitting],
) -> list[str | None]: ...
@overload
def query(
    value: _Tuple,
    *,
    drop: Iterable[str] | None = ...,
    errors: _AnyPolicy = ...,
    **options: Unpack[_Splitting],
) -> tuple[Any, ...]: ...
@overload
def query(
    value: _Column,
    *,
    drop: Iterable[str] | None = ...,
    errors: _AnyPolicy = ...,
    **options: Unpack[_Splitting],
) -> _Column: ...
@overload
def param(
    value: _Text, name: str, *, errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> str | None: ...
@overload
def param(
    value: list[_Item], name: str, *, errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> list[str | None]: ...
@overload
def param(
    value: _Tuple, name: str, *, errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> tuple[Any, ...]: ...
@overload
def param(
    value: _Column, name: str, *, errors: _AnyPolicy = ..., **options: Unpack[_Splitting]
) -> _Column: ...
@overload
def inspect(
    value: _Text, *, errors: Literal["fail"] = ..., **options: Unpack[_Reading]
) -> Report: ...
@overload
def inspect(
    value: _Text, *, errors: Literal["fail", "null"] = ..., **options: Unpack[_Reading]
) -> Report | None: ...
@overload
def inspect(
    value: _Texts, *, errors: Literal["fail"] = ..., **options: Unpack[_Reading]
) -> list[Report]: ...
@overload
def inspect(
    value: list[_Item], *, errors: Literal["fail", "null"] = ..., **options: Unpack[_Reading]
) -> list[Report | None]: ...
@overload
def inspect(
    value: _Tuple, *, errors: Literal["fail", "null"] = ..., **options: Unpack[_Reading]
) -> tuple[Any, ...]: ...
@overload
def inspect(
    value: _Column, *, errors: Literal["fail", "null"] = ..., **options: Unpack[_Reading]
) -> _Column: ...
def build(
    base: str,
    segments: Iterable[_Word] = (),
    params: Mapping[str, _Word] | Iterable[tuple[_Word, _Word] | Mapping[str, _Word]] = (),
    *,
    charset: str = "utf-8",
    space: Literal["percent", "plus"] = "percent",
) -> str: ...
