"""Finds tool calls in a provider's events, before the app reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..results import Json

_MARKS = re.compile(r'[\\"\x00-\x1f]')


@dataclass
class StreamedCall:
    id: str
    name: str
    arguments: str = ""
    #: How much of the arguments the page has been sent.
    sent: int = 0
    has_run: bool = False
    _is_in_string: bool = False
    #: Where the character after the latest backslash is.
    _escaped: int = -1

    def add(self, delta: str) -> str:
        """Gives the delta with its raw line breaks escaped, which local models write and the app refuses."""

        def escape(mark: re.Match[str]) -> str:
            at = len(self.arguments) + mark.start()
            if at == self._escaped:
                return mark[0]
            if mark[0] == "\\":
                self._escaped = at + 1
            elif mark[0] == '"':
                self._is_in_string = not self._is_in_string
            elif self._is_in_string:
                return f"\\u{ord(mark[0]):04x}"
            return mark[0]

        escaped = _MARKS.sub(escape, delta)
        if self._escaped == len(self.arguments) + len(delta):
            self._escaped = len(self.arguments) + len(escaped)
        else:
            self._escaped = -1
        self.arguments += escaped
        return escaped


@dataclass
class Piece:
    """A part of one call. `holder[key]` is its delta, which may be changed in place."""

    index: object
    id: str | None
    name: str | None
    holder: Json
    key: str


def pieces_in(event: Json) -> Iterator[Piece]:
    """For Chat Completions, and for Responses."""
    for choice in (event.get("choices") or [])[:1]:
        for call in (choice.get("delta") or {}).get("tool_calls") or []:
            function = call.get("function") or {}
            yield Piece(call.get("index"), call.get("id"), function.get("name"), function, "arguments")
    item = event.get("item") or {}
    if event.get("type") == "response.output_item.added" and item.get("type") == "function_call":
        yield Piece(item.get("id"), item.get("call_id"), item.get("name"), item, "arguments")
    if event.get("type") == "response.function_call_arguments.delta":
        yield Piece(event.get("item_id"), None, None, event, "delta")
