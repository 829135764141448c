"""The shape of what `inspect` gives."""

from __future__ import annotations

from typing import Literal, TypedDict


class Part(TypedDict):
    name: Literal["scheme", "userinfo", "host", "port", "path", "query", "fragment"]
    start: int
    end: int
    raw: str
    decoded: str


class Host(TypedDict):
    ascii: str
    unicode: str


class Pair(TypedDict):
    name: str
    value: str
    nested: Report | None


class Nested(TypedDict):
    part: Literal["path", "query", "fragment"]
    start: int
    end: int
    report: Report


class Finding(TypedDict):
    code: str
    severity: Literal["error", "warning"]
    start: int
    end: int
    message: str
    help: str


class Report(TypedDict):
    """One URL, taken apart. `omitted` counts the findings that are not listed."""

    url: str
    parts: list[Part]
    host: Host | None
    query: list[Pair]
    fragment: list[Pair]
    nested: list[Nested]
    findings: list[Finding]
    omitted: int
