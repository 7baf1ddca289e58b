"""Python's builtins and library, written in the Python that Truetick compiles."""
