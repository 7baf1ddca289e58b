"""The builtin classes and functions. `truetick.runtime.builtins` gives them their names."""
