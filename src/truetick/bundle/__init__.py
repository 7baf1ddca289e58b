"""Turns a build into the files that a browser loads: for the arcade, a static site or an app."""

from truetick.bundle.bundle import Bundle, make_bundle
from truetick.bundle.errors import BundleError
from truetick.bundle.media import content_type
from truetick.bundle.web import WebEntry, web_entry, web_file

__all__ = [
    "Bundle",
    "BundleError",
    "WebEntry",
    "content_type",
    "make_bundle",
    "web_entry",
    "web_file",
]
