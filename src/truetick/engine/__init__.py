"""What games import. It is compiled with them, so it keeps to the Python that we compile."""
