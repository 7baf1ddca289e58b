"""The time to compile a program of 2,000 lines and one ten times as long, and to load it again.

The programs are copies of the loads, each in modules of its own, so no code is shared.
"""

import secrets
import time

from bench.language import LOADS, TICKS
from bench.measure import Row
from truetick.compiler import compile_program


def sources(copies: int) -> dict[str, str]:
    modules = {
        f"{name}{copy}": (LOADS / f"{name}.py").read_text().replace("from dice", f"from dice{copy}")
        for copy in range(copies)
        for name in ["dice", *TICKS]
    }
    main = [f"# {secrets.token_hex()} keeps this out of the cache."]
    for module in modules:
        if not module.startswith("dice"):
            main.append(f"import {module}; {module}.step(state_{module} := {module}.start())")
            main.append(f"print({module}.checksum(state_{module}))")
    return {**modules, "main": "\n".join(main)}


def seconds_to_compile(modules: dict[str, str]) -> float:
    start = time.process_time()
    compile_program("main", generated=modules)
    return time.process_time() - start


def lines(modules: dict[str, str]) -> int:
    return sum(len(text.splitlines()) for text in modules.values())


def run() -> list[Row]:
    small, large = sources(3), sources(30)
    first, again, tenfold = map(seconds_to_compile, [small, small, large])
    return [
        Row(f"compile {lines(small):,} lines", first, "s", goal="under 2 s"),
        Row(f"compile {lines(large):,} lines", tenfold, "s", goal="about ten times as long"),
        Row("load from the cache", again * 1000, "ms"),
    ]
