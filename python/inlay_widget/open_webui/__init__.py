"""Inlay in Open WebUI. Only the modules below this one import the app."""

FUNCTION = '''"""
title: Inlay
description: Draws the model's widgets as live cards in the chat. It needs the inlay-widget wheel.
"""

from inlay_widget.open_webui.filter import Filter  # noqa: F401
'''


def print_function() -> None:
    """The command `inlay-open-webui`."""
    print(FUNCTION, end="")
