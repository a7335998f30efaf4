"""Reads the files that are attached to a chat, for their owner alone."""

import asyncio
from pathlib import Path

from open_webui.models.files import Files
from open_webui.storage.provider import Storage

from ..sources import ReadData, TooLarge
from .history import History


def reader(history: History, user_id: str) -> ReadData:
    """It runs in another thread. A page can attach any id, so each is looked up under the user's own."""
    loop = asyncio.get_running_loop()

    def read(reference: str) -> bytes:
        named = [file for file in history.files if reference in (file.get("name"), file.get("id"))]
        looking = named and Files.get_file_by_id_and_user_id(str(named[-1].get("id")), user_id)
        stored = looking and asyncio.run_coroutine_threadsafe(looking, loop).result()
        if not stored:
            names = [str(file.get("name")) for file in history.files if file not in named]
            raise LookupError(
                history.conversation.engine.ask("no_such_file", reference=reference, names=names)
            )
        try:
            path = Path(Storage.get_file(stored.path))
            if path.stat().st_size > history.conversation.data_bytes:
                raise TooLarge(path.stat().st_size)
            return path.read_bytes()
        except OSError as error:
            # Its own words hold a path on the server.
            raise LookupError("the file is no longer stored") from error

    return read
