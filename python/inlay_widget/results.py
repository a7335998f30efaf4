"""What a host gives back. Each has the members of its JavaScript twin, in snake case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


def snake_keys(members: Mapping[str, Any]) -> Json:
    return {re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in members.items()}


def camel_keys(members: Mapping[str, Any]) -> Json:
    return {re.sub("_(.)", lambda match: match[1].upper(), key): value for key, value in members.items()}


@dataclass(frozen=True)
class Outcome:
    """How a tool call ended."""

    #: The tool result to send to the model: a receipt, the guidelines or an error.
    text: str
    is_error: bool
    result_seq: int
    #: Present for an accepted widget.
    result: Json | None = None
    #: The `result_seq` of the widget that this one replaces.
    replaces: int | None = None
    #: For an edit: the whole result, to give to its card's `update`.
    args: Json | None = None
    edits: list[Json] | None = None
    summary: str | None = None
    state: Json | None = None
    earlier: list[Json] = field(default_factory=list)
    data_from: int | None = None
    sources: list[Json] | None = None

    def to_json(self) -> Json:
        """As the JavaScript host gives it, and so as a card's `accept` takes it."""
        return camel_keys({name: value for name, value in vars(self).items() if value is not None})


@dataclass(frozen=True)
class FollowUp:
    """An admitted message. Send `text` to the model in the user's role."""

    text: str
    summary: str
    shown: Json
    note: str | None


@dataclass(frozen=True)
class Question:
    """Send `note`, and then `text` as the user's own message."""

    note: str
    text: str


class Refusal(Exception):
    """A card's request was not admitted. The message is written for the user."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def admitted(admission: Json) -> Json:
    if "refused" in admission:
        raise Refusal(**admission["refused"])
    return dict(admission["admitted"])
