"""What the Python benchmarks share: timing, and Markdown tables."""

import time
from collections.abc import Callable, Mapping
from statistics import geometric_mean

ROUNDS = 3
TURN_SECONDS = 0.01

Corpora = dict[str, list[str]]
# A head that holds "ns" is a time, one that holds "%" a share, and any other a peer's ratio.
Row = dict[str, float]

_summary: list[str] = []


def race(runners: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Give the best time of each runner, in seconds. They take turns, so noise meets them alike."""
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runners.items():
            start, passes = time.perf_counter(), 0
            while not passes or time.perf_counter() - start < TURN_SECONDS:
                run()
                passes += 1
            best[name] = min(best[name], (time.perf_counter() - start) / passes)
    return best


def check(agrees: bool, who: str) -> None:
    if not agrees:
        raise SystemExit(f"{who} gives another answer, so it cannot be timed")


def repeated(values: list[str], size: int) -> list[str]:
    return values * -(-size // sum(len(value.encode()) for value in values))


def urls(corpora: Corpora) -> Corpora:
    """Keep the corpora whose lines are URLs."""
    return {
        name: values
        for name, values in corpora.items()
        if sum(value.startswith(("http://", "https://")) for value in values) > 0.9 * len(values)
    }


def _cell(head: str, number: float) -> str:
    if _is_time(head):
        return f"{number:.0f}"
    return f"{number:.1f}" if "%" in head else f"{number:.2f}x"


def _is_time(head: str) -> bool:
    return "ns " in head


def print_table(title: str, rows: dict[str, Row]) -> None:
    if not rows:
        return
    heads = list(next(iter(rows.values())))
    means = {head: geometric_mean(row[head] for row in rows.values()) for head in heads}
    print(f"### {title}\n\n| corpus | {' | '.join(heads)} |\n| --- |{' ---: |' * len(heads)}")
    for name, row in (rows | {"**geometric mean**": means}).items():
        print(f"| {name} | {' | '.join(_cell(head, row[head]) for head in heads)} |")
    print(flush=True)

    times = (head.replace("ns ", f"{means[head]:.0f} ns ") for head in heads if _is_time(head))
    ratios = (
        f"{head} {means[head]:.1f}x ({min(row[head] for row in rows.values()):.1f}x)"
        for head in heads
        if not _is_time(head) and "%" not in head
    )
    _summary.append(f"| `{title}` | {'; '.join(times)} | {'; '.join(ratios)} |")


def print_summary() -> None:
    print("### Summary\n\n| Work | Speed | Times as fast as: mean (lowest) |\n| --- | --- | --- |")
    print("\n".join(_summary))
