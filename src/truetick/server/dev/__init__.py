"""`truetick dev`: a node that rebuilds its one game on each save, and a page with tools."""
