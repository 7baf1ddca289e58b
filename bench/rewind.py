"""Rollback on `siege`, under V8: restore a state, then run eight ticks again and save each."""

import json
import subprocess
import tempfile
from pathlib import Path

from bench.language import build
from bench.measure import Row, node

SNAPSHOTS = """
from truetick.runtime.system import raw_copy, raw_restore

@export
def save() -> bytes:
    return raw_copy()

@export
def restore(data: bytes) -> None:
    raw_restore(data)
"""


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "siege.wasm")
        file.write_bytes(build("siege", SNAPSHOTS).wasm)
        output = subprocess.check_output([node(), Path(__file__).with_suffix(".mjs"), file])
    results = json.loads(output)
    if len({checksum for _, checksum in results.values()}) != 1:
        raise AssertionError(f"the checksums differ: {results}")
    micros = {name: time for name, (time, _) in results.items()}
    goal = "5× structuredClone, no slower than by hand"
    return [Row("rewind 8 ticks", micros.pop("Truetick"), "µs", micros, goal)]
