"""One conversation, for `Host` and for the adapters. Rust decides."""

import threading
import time
import uuid
from dataclasses import replace
from typing import Any

from .engine import Engine
from .results import FollowUp, Json, Outcome, Question, admitted, snake_keys
from .sources import ReadData, read_sources

_admitting = threading.Lock()
#: Each conversation's recent follow-ups. Rust forgets them after a minute.
_authority: Json = {}


class Conversation:
    def __init__(self, config: Json, id: str | None) -> None:
        self.engine = Engine()
        opened = self.engine.change("open", config=config)
        self.prompt: str = opened["prompt"]
        self.drawing_tools: list[str] = opened["drawing_tools"]
        self.data_bytes: int = opened["data_bytes"]
        self.longest_wait_s: float = opened["longest_wait_ms"] / 1000
        self._id = id or uuid.uuid4().hex
        #: By the `result_seq` of the call that read them.
        self._sources: dict[int | None, list[Json]] = {}
        self._tool_results: list[str] = []

    def apply(self, type: str, **members: object) -> Any:
        return self.engine.change("apply", event={"type": type, **members})

    def note_tool(self, id: str, name: str, result: str | None, has_failed: bool = False) -> None:
        """For one of the app's own tools, whose result a widget's `data` may name."""
        if result is None:
            state: Json = {"type": "running"}
        elif has_failed:
            state = {"type": "failed", "reason": result}
        else:
            state = {"type": "returned", "place": len(self._tool_results)}
            self._tool_results.append(result)
        self.apply("other-tool", id=id, name=name, state=state)

    def call(self, id: str, name: str, arguments: str, read: ReadData | None) -> tuple[Outcome, Json]:
        """Gives the outcome, and the typed form of it to store."""
        sources, readings = None, None
        if read:
            references = self.engine.ask("references", name=name, arguments=arguments)
            sources, readings = read_sources(references, read, self._tool_results, self.data_bytes)
        answer = self.engine.change("call", id=id, name=name, arguments=arguments, readings=readings)
        return self._with_sources(answer["outcome"], sources), answer["stored"]

    def restore(self, id: str, name: str, arguments: str, ending: Json | str, sources: list[Json]) -> Outcome:
        """Takes in a stored call, with its typed outcome or else its result's text."""
        call = {"id": id, "name": name, "arguments": arguments}
        readings = [each.get("shape") or {"bytes": len(each["text"].encode())} for each in sources]
        if isinstance(ending, str):
            outcome = self.engine.change("call", **call, readings=readings or None, result=ending)["outcome"]
        else:
            outcome = self.apply("call", **call, outcome=ending, hasData=bool(sources), readings=readings)
        return self._with_sources(outcome, sources)

    def ask(self, request: Json) -> Question:
        return Question(**admitted(self.engine.ask("ask", request=request)))

    def admit(self, kind: str, request: Json) -> FollowUp:
        """`kind` is `follow_up` or `fix`."""
        global _authority
        with _admitting:
            now_ms = time.monotonic_ns() // 1_000_000
            answer = self.engine.ask(
                "admit", request={kind: request}, authority=_authority, id=self._id, now_ms=now_ms
            )
            _authority = answer["authority"]
        return FollowUp(**admitted(answer["admission"]))

    def _with_sources(self, decided: Json, read: list[Json] | None) -> Outcome:
        outcome = Outcome(**snake_keys(decided))
        if read and outcome.data_from == outcome.result_seq:
            self._sources[outcome.result_seq] = read
        return replace(outcome, sources=self._sources.get(outcome.data_from))
