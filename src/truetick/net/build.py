"""Compiles the client for the browser."""

from functools import cache

from truetick.compiler import Module, compile_program


@cache
def client_module() -> Module:
    return compile_program("main", generated={"main": "import truetick.net.browser\n"})
