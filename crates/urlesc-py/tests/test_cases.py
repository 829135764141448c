"""The command's cases, with its flags as keywords, must get the command's answers."""

import json
from pathlib import Path

import pyarrow as pa
import pytest

import urlesc

CASES = Path(__file__).parents[3] / "tests/cases.jsonl"
ONLY_THE_COMMANDS = {"--column", "--whole", "--input-encoding", "-0", "-f"}
WITH_A_VALUE = {"set", "keep", "escape", "class", "space", "charset", "unmappable", "errors"}
WITH_A_VALUE |= {"format", "separator", "get", "drop", "segment"}


def load():
    cases = [json.loads(line) for line in CASES.read_bytes().splitlines()]
    return [
        pytest.param(case, id=f"{line}-{case['about']}")
        for line, case in enumerate(cases, 1)
        if not ONLY_THE_COMMANDS & set(case["args"]) and "stdin_hex" not in case
    ]


def parse(case):
    name, *words = case["args"]
    values, options = [], {}
    while words:
        word = words.pop(0)
        if not word.startswith("--"):
            values.append(word)
        elif word[2:] in ("drop", "segment"):
            options.setdefault(word[2:], []).append(words.pop(0))
        else:
            keyword = "char_class" if word == "--class" else word[2:].replace("-", "_")
            options[keyword] = words.pop(0) if word[2:] in WITH_A_VALUE else True
    options.pop("format", None)
    if "get" in options:
        name, options["name"] = "param", options.pop("get")
    if "stdin" in case:
        lines = case["stdin"].removeprefix("\ufeff").replace("\r\n", "\n")
        values = lines.removesuffix("\n").split("\n") if lines else []
    return name, values, options


def call(name, values, options):
    if name == "build":
        pairs = [tuple(pair.split("=", 1)) for pair in values[1:]]
        rest = {key: value for key, value in options.items() if key != "segment"}
        return [urlesc.build(values[0], options.get("segment", []), pairs, **rest)]
    function = getattr(urlesc, name)
    results = function(values, **options)
    assert [function(value, **options) for value in values] == results
    assert [function(value.encode(), **options) for value in values] == results
    rows = function(pa.array(values, pa.string()), **options).to_pylist()
    if name == "inspect":
        rows = [json.loads(row) for row in rows]
    elif name == "query" and "drop" not in options:
        rows = [[(pair["name"], pair["value"]) for pair in row] for row in rows]
    assert rows == results
    return results


@pytest.mark.parametrize("case", load())
def test_the_answer_is_the_commands(case):
    name, values, options = parse(case)
    if case.get("exit") and name != "inspect":
        with pytest.raises(ValueError, match=";"):
            call(name, values, options)
        if case["exit"] == 2 or name == "encode" or "errors" in options:
            return
        # The command reports a fault, and prints what "keep" gives.
        options["errors"] = "keep"
    results = call(name, values, options)
    if "json" in case:
        assert [list(pair) for pair in results[0]] == case["json"]
    if "codes" in case:
        found = {finding["code"] for finding in results[0]["findings"]}
        assert found >= set(case["codes"]) if case["codes"] else not found
    if "stdout" in case:
        assert "".join(f"{result or ''}\n" for result in results) == case["stdout"]
    if "stdout_hex" in case:
        assert results[0] + b"\n" == bytes.fromhex(case["stdout_hex"])
