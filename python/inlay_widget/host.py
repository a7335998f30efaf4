"""`Host`: the tools, prompt, receipts and follow-up authority for one conversation."""

import inspect
import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from .conversation import Conversation
from .results import FollowUp, Json, Outcome, Question, camel_keys
from .sources import ReadData

Members = Mapping[str, Any]


def _check(kind: Any, wanted: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise TypeError(f"`{name}` must be {wanted}, not {type(value).__name__}.")


def _call(id: str, name: str, args: str | Members | None) -> tuple[str, str, str]:
    _check(str, "a str", id=id, name=name)
    _check(str | Mapping | None, "JSON text or a dict", args=args)
    return id, name, args if isinstance(args, str) else json.dumps(dict(args or {}), ensure_ascii=False)


def _request(request: Members) -> Json:
    _check(Mapping, "a dict", request=request)
    return camel_keys(request)


def _text_of(note: Json | None) -> str | None:
    return str(note["text"]) if note else None


class Host:
    """One conversation. Any thread may call it. A wrong argument raises `TypeError` or `ValueError`."""

    def __init__(
        self,
        *,
        tool: Literal["show_widget", "render_widget"] = "show_widget",
        soft_budget_bytes: int | None = None,
        edits: bool = False,
        data: bool = False,
        id: str | None = None,
    ) -> None:
        """Hosts with one `id` share its follow-up limit, however often they are rebuilt."""
        _check(bool, "a bool", edits=edits, data=data)
        _check(str | None, "a str", id=id)
        _check(int | None, "an int", soft_budget_bytes=soft_budget_bytes)
        if soft_budget_bytes is not None and soft_budget_bytes < 0:
            raise ValueError("`soft_budget_bytes` must not be negative.")
        config = {"tool": tool, "softBudgetBytes": soft_budget_bytes, "edits": edits, "data": data}
        self._conversation = Conversation(config, id)
        self._engine = self._conversation.engine

    @property
    def prompt(self) -> str:
        """The section to add to the system prompt."""
        return self._conversation.prompt

    def tools(self, provider: Literal["openai", "openai-responses", "anthropic"]) -> list[Json]:
        """The request's `tools`, in the form that the provider takes."""
        _check(str, "a str", provider=provider)
        return list(self._engine.ask("tools", provider=provider))

    def begin_turn(self) -> None:
        """Call it for each new user message. Repairs are limited by the turn."""
        self._conversation.apply("turn")

    def call(self, id: str, name: str, args: str | Members | None) -> Outcome:
        """Runs one of Inlay's tools. `args` is the call's argument JSON, or the decoded dict."""
        return self._conversation.call(*_call(id, name, args), None)[0]

    def call_with_data(self, id: str, name: str, args: str | Members | None, read: ReadData) -> Outcome:
        """The same, reading what the call's `data` refers to. The model chose each reference."""
        if not callable(read) or inspect.iscoroutinefunction(read):
            raise TypeError("`read` must be a function that is not async.")
        return self._conversation.call(*_call(id, name, args), read)[0]

    def restore(
        self,
        id: str,
        name: str,
        args: str | Members | None,
        result: str,
        sources: Sequence[Json] | None = None,
    ) -> Outcome:
        """Repeats a stored call. Its stored `result` gives a widget the id that it had."""
        _check(str, "a str", result=result)
        _check(list | tuple | None, "a list", sources=sources)
        if not all(isinstance(each, dict) and isinstance(each.get("text"), str) for each in sources or []):
            raise ValueError(
                "Each of `sources` must be a dict with its `text`, as `Outcome.sources` has them."
            )
        return self._conversation.restore(*_call(id, name, args), result, list(sources or []))

    def restore_note(self, text: str) -> None:
        """Takes a stored message, so that values that it gave the model are not given again."""
        _check(str, "a str", text=text)
        self._engine.change("restore_note", text=text)

    def values(self, result_seq: int, values: Sequence[Members]) -> str | None:
        """A note to send before the user's next message, if any of a card's values is new to the model."""
        _check(int | float, "a number", result_seq=result_seq)
        _check(list | tuple, "a list", values=values)
        return _text_of(self._engine.change("values", result_seq=result_seq, values=values))

    def receipt(
        self, result_seq: int, findings: Sequence[Members], seen: Members | None = None
    ) -> str | None:
        """The tool result to send in place of `Outcome.text`, once the card has reported."""
        _check(int | float, "a number", result_seq=result_seq)
        _check(list | tuple, "a list", findings=findings)
        _check(dict | None, "a dict", seen=seen)
        report = {"findings": findings, "seen": seen}
        receipt: str | None = self._engine.change("receipt", result_seq=result_seq, report=report)
        return receipt

    def later_report(self, result_seq: int, findings: Sequence[Members]) -> str | None:
        """A note for the model's next request, if a later report holds anything new."""
        _check(int | float, "a number", result_seq=result_seq)
        _check(list | tuple, "a list", findings=findings)
        return _text_of(self._engine.change("later_report", result_seq=result_seq, findings=findings))

    def ask(self, request: Members) -> Question:
        """Words "Ask about a part". Raises `Refusal`."""
        return self._conversation.ask(_request(request))

    def follow_up(self, request: Members) -> FollowUp:
        """The labelled message for the model. Raises `Refusal`."""
        return self._conversation.admit("follow_up", _request(request))

    def fix(self, request: Members) -> FollowUp:
        """The user's message for "Fix this". Raises `Refusal`."""
        return self._conversation.admit("fix", _request(request))
