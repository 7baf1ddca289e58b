"""Guests, passwords, OpenID sign-in, and the sessions of each device."""
