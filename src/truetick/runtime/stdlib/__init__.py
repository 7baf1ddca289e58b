"""The modules of the standard library that compiled programs may import by their plain names."""
