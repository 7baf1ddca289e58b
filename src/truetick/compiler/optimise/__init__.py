from truetick.compiler.ir import Program


def optimise(program: Program) -> None:
    pass
