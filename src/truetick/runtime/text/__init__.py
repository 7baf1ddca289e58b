"""Strings: their methods, quoting, formatting, and conversion to and from numbers."""
