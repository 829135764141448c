"""Makes Markdown tables of the benchmarks' rows, read from stdin: report.py [CHART.svg]."""

import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean

CHARTED = ["encode, whole file", "decode, whole file", "encode, per line", "decode, per line"]


@dataclass
class Row:
    corpus: str
    items: int
    size: int
    seconds: float
    peer: str
    peer_seconds: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds

    def speed(self, seconds: float) -> str:
        if self.size < 1000:
            return f"{seconds * 1e3:.2f} ms"
        per_item = f", {seconds / self.items * 1e9:.0f} ns" if self.items > 1 else ""
        return f"{self.size / seconds / 1e9:.2f} GB/s{per_item}"


def read_jobs() -> dict[str, list[Row]]:
    jobs: dict[str, list[Row]] = {}
    for line in sys.stdin:
        job, corpus, items, size, seconds, peer, theirs = line.rstrip("\n").split("\t")
        row = Row(corpus, int(items), int(size), float(seconds), peer, float(theirs))
        jobs.setdefault(job, []).append(row)
    return jobs


def print_tables(jobs: dict[str, list[Row]]) -> None:
    for job, rows in jobs.items():
        print(f"### {job}\n\n| Corpus | urlesc | Fastest peer | Ratio |\n| --- | --: | --- | --: |")
        for row in rows:
            peer = f"{row.peer}: {row.speed(row.peer_seconds)}"
            print(f"| {row.corpus} | {row.speed(row.seconds)} | {peer} | {row.ratio:.2f}x |")
        print()
    print("### Summary\n\n| Job | Mean | Lowest | Mean speed |\n| --- | --: | --: | --: |")
    for job, rows in jobs.items():
        ratios = [row.ratio for row in rows]
        typical = Row(
            corpus="",
            items=round(geometric_mean(row.items for row in rows)),
            size=round(geometric_mean(row.size for row in rows)),
            seconds=geometric_mean(row.seconds for row in rows),
            peer="",
            peer_seconds=0,
        )
        speed = typical.speed(typical.seconds)
        print(f"| {job} | {geometric_mean(ratios):.2f}x | {min(ratios):.2f}x | {speed} |")


def chart(jobs: dict[str, list[Row]]) -> str:
    """A panel of bars for each job, on one scale."""
    corpora = [row.corpus for row in jobs[CHARTED[0]]]
    left, top, panel, step = 160, 64, 185, 22
    scale = (panel - 45) / max(row.ratio for job in CHARTED for row in jobs[job])
    width, height = left + panel * len(CHARTED), top + step * len(corpora) + 8

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'

    title = "Times as fast as the fastest of percent-encoding, urlencoding and pct"
    marks = [text(10, 22, title, 'font-size="15" font-weight="bold"')]
    for index, corpus in enumerate(corpora):
        marks.append(text(left - 8, top + step * index + 12, corpus, 'text-anchor="end"'))
    for column, job in enumerate(CHARTED):
        x = left + panel * column
        marks.append(text(x, top - 10, job, 'font-weight="bold"'))
        for row in jobs[job]:
            y, bar = top + step * corpora.index(row.corpus), row.ratio * scale
            marks.append(f'<rect x="{x}" y="{y}" width="{bar:.1f}" height="16" fill="#0d6b63"/>')
            marks.append(text(x + bar + 4, y + 12, f"{row.ratio:.1f}"))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
            ' font-family="sans-serif" font-size="12" fill="#1c2624">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *marks,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    measured = read_jobs()
    print_tables(measured)
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(chart(measured))
