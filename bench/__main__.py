"""`python -m bench [NAME...]`: print a table for each benchmark, and update `results.json`."""

import argparse
import dataclasses
import importlib
import json
import sys
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.table import Table

from bench import BENCHMARKS
from bench.measure import Row

RESULTS = Path(__file__).with_name("results.json")


def figure(value: float, unit: str) -> str:
    return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + f" {unit}"


def table(title: str, rows: list[Row]) -> Table:
    peers = list(dict.fromkeys(peer for row in rows for peer in row.peers))
    result = Table("", "Truetick", *[f"{peer} (our lead)" for peer in peers], "Goal", title=title)
    for row in rows:
        cells = [
            f"{figure(row.peers[peer], row.unit)} ({row.lead_over(peer):.2f}×)"
            if peer in row.peers
            else ""
            for peer in peers
        ]
        result.add_row(*map(escape, [row.name, figure(row.value, row.unit), *cells, row.goal]))
    return result


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench", description="Run Truetick's benchmarks.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    for name in names:
        if name not in BENCHMARKS:
            parser.error(f"no benchmark is named {name!r}; choose from {', '.join(BENCHMARKS)}")
    console = Console(width=None if sys.stdout.isatty() else 160)
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    failed = False
    for name in names:
        try:
            rows = importlib.import_module(f"bench.{name}").run()
        except Exception:
            console.print_exception()
            results.pop(name, None)
            failed = True
        else:
            console.print(table(name, rows))
            results[name] = [dataclasses.asdict(row) for row in rows]
        RESULTS.write_text(json.dumps(results, indent=2) + "\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
