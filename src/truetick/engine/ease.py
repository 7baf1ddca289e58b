"""Curves for tweens. Each takes the share of time gone, 0 to 1, and gives the share of the way."""

import math


def linear(t: float) -> float:
    """Steady speed."""
    return t


def in_quad(t: float) -> float:
    """Starts slowly."""
    return t * t


def out_quad(t: float) -> float:
    """Ends slowly."""
    return t * (2.0 - t)


def in_cubic(t: float) -> float:
    """Starts very slowly."""
    return t * t * t


def out_cubic(t: float) -> float:
    """Ends very slowly."""
    return 1.0 - in_cubic(1.0 - t)


def in_out(t: float) -> float:
    """Starts and ends slowly."""
    return t * t * (3.0 - 2.0 * t)


def out_back(t: float) -> float:
    """Overshoots by a tenth, and comes back."""
    left = t - 1.0
    return 1.0 + left * left * (2.7 * left + 1.7)


def out_elastic(t: float) -> float:
    """Swings about the end like a spring."""
    return 1.0 - in_cubic(1.0 - t) * math.cos(t * 4.5 * math.pi)


def out_bounce(t: float) -> float:
    """Reaches the end and bounces on it."""
    return 1.0 - in_quad(1.0 - t) * abs(math.cos(t * t * 3.5 * math.pi))
