"""Inlay's host for Python, and the files of its element."""

from pathlib import Path

from .engine import Trap
from .host import Host
from .results import FollowUp, Outcome, Question, Refusal

__all__ = ["FollowUp", "Host", "Outcome", "Question", "Refusal", "Trap", "static_dir"]


def static_dir() -> Path:
    """The folder to serve to the page. Its `inlay.js` defines `<inlay-widget>`."""
    return Path(__file__).parent / "static"
