"""The `truetick` command."""


def main() -> None:
    from truetick.cli.app import app

    app(prog_name="truetick")
