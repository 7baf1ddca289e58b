"""The process that replays uploads, one at a time. It ends when its standard input does.

A request is three frames: the job as JSON, the replay, and the build if this process has not had
it yet. The answer is one frame of JSON, with a `verdict`, or with a `code` and a `message`.
"""

import json
import os
import signal
import struct
import sys
from dataclasses import asdict
from typing import Any

from truetick.sim.build import Build
from truetick.sim.replay import Replay, ReplayError
from truetick.sim.simulation import DeadlineError
from truetick.sim.verify import verify_replay

FRAME = struct.Struct("<I")


def framed(*frames: bytes) -> bytes:
    return b"".join(FRAME.pack(len(frame)) + frame for frame in frames)


def _read_frame() -> bytes:
    head = sys.stdin.buffer.read(FRAME.size)
    if not head:
        sys.exit()
    return sys.stdin.buffer.read(FRAME.unpack(head)[0])


def _judge(build: Build, job: dict[str, Any], data: bytes) -> dict[str, Any]:
    try:
        verdict = verify_replay(build, Replay.from_bytes(data), job["ticket"], job["seconds"])
    except ReplayError as error:
        return {"code": error.code, "message": str(error)}
    except DeadlineError:
        return {"code": "deadline", "message": f"It ran for more than {job['seconds']:.0f} s."}
    return {"verdict": asdict(verdict)}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server finishes its uploads first.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that is printed may end up among the answers.
    builds: dict[str, Build] = {}
    while True:
        job, replay, program = json.loads(_read_frame()), _read_frame(), _read_frame()
        if program:
            builds[job["build"]] = Build.from_bytes(program)
        answers.write(framed(json.dumps(_judge(builds[job["build"]], job, replay)).encode()))
        answers.flush()


if __name__ == "__main__":
    main()
