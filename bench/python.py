"""Times the Python package beside its peers, and prints Markdown tables.

    bench/run FOLDER python
    python bench/python.py FOLDER [calls] [keywords] [jobs] [clickhouse] [columns] [frames] [spark]

Each line of each *.txt file in FOLDER is a value. Files under 100 kB are left out, unless all are.
Answers are compared before they are timed.
A time is the best of several turns on one thread, and a ratio is the peer's time over ours.
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, quote_plus, unquote, unquote_plus

os.environ["POLARS_MAX_THREADS"] = "1"

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyurlc
from python_clickhouse import clickhouse
from python_jobs import jobs
from python_timing import Corpora, check, print_summary, print_table, race, repeated
from yarl._quoting_c import _Quoter, _Unquoter

import urlesc

SMALLEST_CORPUS = 100_000
# Enough rows that DuckDB's cost per query does not count, and that the cost of fresh memory does.
COLUMN_BYTES = 10_000_000
SPARK_ROWS = 1_000_000

NAMES = {
    "encode": urlesc.encode,
    "decode": urlesc.decode,
    "c_quote": pyurlc.quote,
    "c_unquote": pyurlc.unquote,
    "c_quote_plus": pyurlc.quote_plus,
    "c_unquote_plus": pyurlc.unquote_plus,
    "yarl_quote": _Quoter(requote=False),
    "yarl_unquote": _Unquoter(),
    "quote": quote,
    "quote_plus": quote_plus,
    "unquote": unquote,
    "unquote_plus": unquote_plus,
}


def time_calls(
    title: str,
    corpora: Corpora,
    ours: str,
    peers: dict[str, str],
    meaning: Callable[[str], str] = str,
) -> None:
    """Each call is source text, compiled into a loop of its own so that no wrapper is timed."""
    rows = {}
    for corpus, values in corpora.items():
        runners, answers = {}, {}
        for name, call in ({"urlesc": ours} | peers).items():
            scope = NAMES | {"values": values}
            exec(f"def run():\n for v in values: {call}", scope)
            runners[name] = scope["run"]
            answers[name] = eval(f"[{call} for v in values]", scope)
            if answers[name] != answers["urlesc"]:
                pairs = zip(answers[name], answers["urlesc"], strict=True)
                check(all(meaning(a) == meaning(b) for a, b in pairs), f"{name} on {corpus}")
        seconds = race(runners)
        ratios = {name: seconds[name] / seconds["urlesc"] for name in peers}
        if "yarl" in ratios:
            ratios["the faster of the two"] = min(ratios["pyurlc"], ratios["yarl"])
        rows[corpus] = {"ns a call": seconds["urlesc"] / len(values) * 1e9} | ratios
    print_table(title, rows)


def encoded(corpora: Corpora, **options: str) -> Corpora:
    return {name: urlesc.encode(values, **options) for name, values in corpora.items()}


def calls(corpora: Corpora) -> None:
    # yarl always leaves !$'()*,+&=; as they are, so encoded answers are compared by what they mean.
    peers = {"pyurlc": "c_quote(v)", "yarl": "yarl_quote(v)", "urllib.parse": "quote(v, '')"}
    time_calls("encode(value)", corpora, "encode(v)", peers, unquote)
    peers = {"pyurlc": "c_unquote(v)", "yarl": "yarl_unquote(v)", "urllib.parse": "unquote(v)"}
    time_calls("decode(value)", encoded(corpora), "decode(v)", peers)


def keywords(corpora: Corpora) -> None:
    # The form set differs from quote_plus in * and ~.
    peers = {"pyurlc": "c_quote_plus(v)", "urllib.parse": "quote_plus(v)"}
    time_calls('encode(value, set="form")', corpora, "encode(v, set='form')", peers, unquote_plus)
    peers = {"pyurlc": "c_unquote_plus(v)", "urllib.parse": "unquote_plus(v)"}
    forms = encoded(corpora, set="form")
    time_calls("decode(value, plus=True)", forms, "decode(v, plus=True)", peers)

    # Python's GBK lacks a few characters of the web's, so only values that both have are timed.
    texts = {
        name: [
            v for v in values if not v.isascii() and v.encode("gbk", "replace").decode("gbk") == v
        ]
        for name, values in corpora.items()
    }
    texts = {name: values for name, values in texts.items() if len(values) >= 100}
    if texts:
        ours, peers = "encode(v, charset='gbk')", {"urllib.parse": "quote(v, '', 'gbk')"}
        time_calls('encode(value, charset="gbk")', texts, ours, peers)
        ours, peers = "decode(v, charset='gbk')", {"urllib.parse": "unquote(v, 'gbk')"}
        time_calls('decode(value, charset="gbk")', encoded(texts, charset="gbk"), ours, peers)


def directions(corpora: Corpora) -> list[tuple[Callable[..., object], Corpora]]:
    return [(urlesc.encode, corpora), (urlesc.decode, encoded(corpora))]


def time_column(function: Callable[..., object], values: list[str]) -> dict[str, float]:
    """DuckDB gets its two best ways: from Arrow to Arrow, and within its own table to a count."""
    database = duckdb.connect(config={"threads": 1})
    column, call = pa.array(values), f"url_{function.__name__}(v)"
    database.register("arrow", pa.table({"v": column}))
    database.execute("CREATE TABLE own AS FROM arrow")
    runners = {
        "urlesc": lambda: function(column),
        "DuckDB, Arrow to Arrow": lambda: database.sql(
            f"SELECT {call} FROM arrow"
        ).to_arrow_table(),
        "DuckDB, no output": lambda: database.sql(
            f"SELECT sum(strlen({call})) FROM own"
        ).fetchall(),
    }
    check(runners["DuckDB, Arrow to Arrow"]()[0].combine_chunks() == function(column), "DuckDB")
    seconds = race(runners)
    ours = seconds.pop("urlesc")
    return {"ns a row": ours / len(values) * 1e9} | {name: s / ours for name, s in seconds.items()}


def columns(corpora: Corpora) -> None:
    for function, inputs in directions(corpora):
        rows = {
            name: time_column(function, repeated(values, COLUMN_BYTES))
            for name, values in inputs.items()
        }
        print_table(f"{function.__name__}(pyarrow array)", rows)


def time_frames(function: Callable[..., object], values: list[str]) -> dict[str, float]:
    kinds = {
        "list": values,
        "pyarrow": pa.array(values),
        "Polars": pl.Series(values),
        "pandas str": pd.Series(values, dtype="str"),
        "pandas object": pd.Series(values, dtype=object),
    }
    expected = [function(value) for value in values]
    for name, column in kinds.items():
        check(pa.array(function(column)).to_pylist() == expected, name)
    seconds = race({name: lambda c=column: function(c) for name, column in kinds.items()})
    return {f"{name}, ns a row": s / len(values) * 1e9 for name, s in seconds.items()}


def frames(corpora: Corpora) -> None:
    for function, inputs in directions(corpora):
        rows = {
            name: time_frames(function, repeated(values, COLUMN_BYTES))
            for name, values in inputs.items()
        }
        print_table(f"{function.__name__}, by kind of column", rows)


def spark(corpora: Corpora) -> None:
    import sys

    from pyspark.sql import SparkSession
    from pyspark.sql import functions as sql

    import urlesc.spark

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1"}
    settings |= {"spark.ui.showConsoleProgress": "false", "spark.driver.memory": "3g"}
    session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
    values = [value for values in encoded(corpora).values() for value in values]
    frame = session.createDataFrame(pa.table({"v": values}))
    copies = session.range(-(-SPARK_ROWS // len(values)))
    frame = frame.crossJoin(sql.broadcast(copies)).select("v").repartition(1).cache()
    count = frame.count()
    check(frame.where(urlesc.spark.decode("v") != sql.url_decode("v")).isEmpty(), "url_decode")

    def summing(column: object) -> Callable[[], object]:
        return lambda: frame.select(sql.sum(sql.octet_length(column))).collect()

    runners = {
        "urlesc": summing(urlesc.spark.decode("v")),
        "url_decode": summing(sql.url_decode("v")),
        "a UDF that does nothing": summing(sql.arrow_udf(lambda batch: batch, "string")("v")),
    }
    row = {f"{name}, ns a row": s / count * 1e9 for name, s in race(runners).items()}
    print_table(f"decode on Spark, {count} rows", {"all": row})
    session.stop()


def read(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8", "replace").split("\n") if line]


def main() -> None:
    parts = {
        part.__name__: part for part in [calls, keywords, jobs, clickhouse, columns, frames, spark]
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.txt"))
    paths = [path for path in paths if path.stat().st_size >= SMALLEST_CORPUS] or paths
    corpora = {path.stem: values for path in paths if (values := read(path))}
    if not corpora:
        parser.error(f"{arguments.folder} has no *.txt file with a line in it")
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no part is named {unknown.pop()}")
    for name in arguments.parts or parts:
        parts[name](corpora)
    print_summary()


if __name__ == "__main__":
    main()
