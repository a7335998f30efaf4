"""Reads what a call's `data` refers to. The text stays here: the conversation needs only its shape."""

import base64
from collections.abc import Callable

from .engine import Engine, Trap
from .results import Json

#: Gives a reference's text, or a file's bytes. To refuse, it raises, or gives `None`.
ReadData = Callable[[str], str | bytes | None]


class TooLarge(Exception):
    """For a reader that knows a size without reading."""

    def __init__(self, size: int) -> None:
        super().__init__(f"{size} bytes")
        self.size = size


def _read(content: object, limit: int) -> Json:
    if not isinstance(content, str | bytes | bytearray):
        raise TypeError("it is neither text nor bytes")
    if len(content) > limit:
        raise TooLarge(len(content))
    text = content if isinstance(content, str) else base64.b64encode(content).decode()
    try:
        # WASM memory never shrinks, so each file has an instance to itself.
        return dict(Engine().ask("read", content=text, is_file=not isinstance(content, str)))
    except Trap as cause:
        raise ValueError("it is corrupt, or has too many cells to be read") from cause


def read_sources(
    references: list[Json], read: ReadData, tool_results: list[str], limit: int
) -> tuple[list[Json], list[Json]]:
    """Gives the sources, and what came of each reading. It stops at the first refusal, and at the limit."""
    sources: list[Json] = []
    readings: list[Json] = []
    try:
        for each in references:
            content = read(each["reference"]) if each["place"] is None else tool_results[each["place"]]
            if content is None:
                break
            source = {"name": each["name"], "reference": each["reference"], **_read(content, limit)}
            limit -= source["shape"]["bytes"]
            sources.append(source)
            readings.append(source["shape"])
    except TooLarge as error:
        readings.append({"bytes": error.size})
    except Exception as error:
        readings.append({"reason": str(error)})
    return sources, readings
