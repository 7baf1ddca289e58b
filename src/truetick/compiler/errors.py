"""The one error that the compiler raises."""


class CompileError(Exception):
    """Python that cannot be compiled: where, why, and what to write instead."""

    def __init__(
        self,
        reason: str,
        advice: str = "",
        *,
        file: str = "",
        line: int = 0,
        column: int = 0,
        width: int = 1,
        text: str = "",
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.advice = advice
        self.file = file
        self.line = line
        self.column = column
        self.width = width
        self.text = text

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column + 1}" if self.line else self.file
        lines = [f"{place}: error: {self.reason}" if place else f"error: {self.reason}"]
        if self.text:
            start = max(self.column - 80, len(self.text) - len(self.text.lstrip()))
            shown = self.text[start : start + 160].replace("\t", " ")
            indent = max(0, self.column - start)
            lines.append(f"    {shown}")
            lines.append("    " + " " * indent + "^" * max(1, min(self.width, len(shown) - indent)))
        if self.advice:
            lines.append(self.advice)
        return "\n".join(lines)
