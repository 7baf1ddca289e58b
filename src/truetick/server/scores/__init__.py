"""Boards, their ranks, and the replay behind each entry."""
