from pathlib import Path

CATCH = Path(__file__).parent / "catch"
WORKSHOP = Path(__file__).parent / "workshop"
