"""Runs the Rust host. `crates/exchange` says what may be asked of it."""

import json
import re
import threading
from pathlib import Path
from typing import Any

import wasmtime

#: The most that one instance may use.
MEMORY_BYTES = 1 << 30

_POSITION = re.compile(r" at line \d+ column \d+$")
_compiling = threading.Lock()
_compiled: list[tuple[wasmtime.Engine, wasmtime.InstancePre]] = []


class Trap(RuntimeError):
    """The WASM module stopped part-way, as when its memory ran out. Only that call is lost."""


def _module() -> tuple[wasmtime.Engine, wasmtime.InstancePre]:
    with _compiling:
        if not _compiled:
            engine = wasmtime.Engine()
            module = wasmtime.Module.from_file(engine, Path(__file__).parent / "host.wasm")
            linker = wasmtime.Linker(engine)
            # The library that unzips workbooks brings two imports, which nothing calls.
            linker.define_unknown_imports_as_traps(module)
            _compiled.append((engine, linker.instantiate_pre(module)))
        return _compiled[0]


class _Instance:
    def __init__(self) -> None:
        engine, module = _module()
        self._store = wasmtime.Store(engine)
        self._store.set_limits(memory_size=MEMORY_BYTES)
        self._exports: Any = module.instantiate(self._store).exports(self._store)

    def exchange(self, request: bytes) -> Any:
        store, memory, buffer = self._store, self._exports["memory"], self._exports["inlay_buffer"]
        memory.write(store, request, buffer(store, len(request)))
        length = self._exports["inlay_exchange"](store)
        start = buffer(store, length)
        return json.loads(memory.read(store, start, start + length))


class Engine:
    """One conversation, in an instance of its own, whose memory goes when this does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._instance: _Instance | None = None
        #: The module reads no clock, so after a trap these bring a new instance to where the last one was.
        self._changes: list[bytes] = []

    def ask(self, kind: str, /, **fields: object) -> Any:
        """For a request that leaves the conversation as it is."""
        return self._send(kind, fields, is_change=False)

    def change(self, kind: str, /, **fields: object) -> Any:
        return self._send(kind, fields, is_change=True)

    def _send(self, kind: str, fields: dict[str, object], is_change: bool) -> Any:
        request = json.dumps({kind: fields}, ensure_ascii=False, allow_nan=False).encode(errors="replace")
        with self._lock:
            instance, self._instance = self._instance, None
            try:
                instance = instance or self._replay()
                reply = instance.exchange(request)
            except (wasmtime.Trap, wasmtime.WasmtimeError) as cause:
                raise Trap(f"Inlay's WASM module stopped during `{kind}`.") from cause
            self._instance = instance
            if "error" in reply:
                raise ValueError(_POSITION.sub("", reply["error"]))
            if is_change:
                self._changes.append(request)
            return reply["answer"]

    def _replay(self) -> _Instance:
        instance = _Instance()
        for request in self._changes:
            instance.exchange(request)
        return instance
