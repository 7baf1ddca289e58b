"""Worlds made of tiles: maps from Tiled, sheets from Aseprite, path-finding and depth sorting."""
