"""The arcade's pages and files."""
