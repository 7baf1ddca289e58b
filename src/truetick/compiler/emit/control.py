"""Nests a flat list's jumps into blocks and loops, and routes failures to shared stubs.

A failing operation pushes its site and leaves the hot path. It goes to the stub that calls its
thrower, if it has one, then to a stub that adds the site to the trace, then to the handler.
"""

from truetick.compiler.ir import Op


class Control:
    def __init__(self) -> None:
        self.text: list[str] = []  # The instructions so far.
        self.start = 0  # Where the current statement begins in `text`.
        self.stubs: dict[Op | None, dict[str, str]] = {}  # By handler: code to label.
        self._names: dict[object, str] = {}
        self._first_jump: dict[str, int] = {}
        self._loops: list[tuple[Op, int]] = []
        self._closed: list[tuple[int, int]] = []  # The outermost finished blocks and loops.
        self._openers: dict[int, list[str]] = {}  # Innermost first.

    def target(self, label: Op | None) -> str:
        """The name to branch to. None is the way out of the function, with an exception pending."""
        for loop, _ in self._loops:
            if loop is label:
                return self._name((loop, "again"))
        return self._block(label)

    def stub(self, handler: Op | None, code: str = "") -> str:
        """The name of a block that takes a site, runs `code`, and goes on to the handler."""
        stubs = self.stubs.setdefault(handler, {})
        if code not in stubs:
            stubs[code] = self._block((handler, code))
        return stubs[code]

    def arrive(self, label: Op | None) -> None:
        """Ends the blocks that lead to a label."""
        text = self.text
        if label in self.stubs:
            throwers = [(code, name) for code, name in self.stubs[label].items() if code]
            note = self.stub(label)
            for code, name in throwers:
                self._end_stub(name)
                text.append(f"{code} br {note}")
            self._end_stub(note)
            text.append("call $note")
        if label in self._names:
            self._end_block(self._names[label], "")

    def begin_loop(self, loop: Op) -> None:
        self._loops.append((loop, len(self.text)))
        self.text.append(f"loop {self._name((loop, 'again'))}")

    def end_loop(self) -> None:
        self._enclose(self._loops.pop()[1])

    def finish(self) -> str:
        for position, openers in self._openers.items():
            self.text[position] = " ".join([*reversed(openers), self.text[position]])
        return "\n".join(self.text)

    def _name(self, key: object) -> str:
        if key not in self._names:
            self._names[key] = f"${len(self._names)}"
        return self._names[key]

    def _block(self, key: object) -> str:
        name = self._name(key)
        self._first_jump.setdefault(name, self.start)
        return name

    def _end_stub(self, name: str) -> None:
        if self.text[-1] == "end":
            self.text.append("unreachable")
        self._end_block(name, " (result i32)")

    def _end_block(self, name: str, result: str) -> None:
        start = self._enclose(self._first_jump[name])
        self._openers.setdefault(start, []).append(f"block {name}{result}")

    def _enclose(self, start: int) -> int:
        """Ends a block here. It starts early enough to hold whole each block that it overlaps."""
        while self._closed and self._closed[-1][1] > start:
            start = min(start, self._closed.pop()[0])
        self.text.append("end")
        self._closed.append((start, len(self.text)))
        return start
