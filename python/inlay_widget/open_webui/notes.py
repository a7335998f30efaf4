"""What goes to the model before a user's message: values, later faults, the card's width, a part."""

import logging

from ..results import Json, Refusal
from .history import History, Said

log = logging.getLogger(__name__)


def notes_due(history: History, news: Json) -> list[Json]:
    """`news` is from the page, so it may be anything."""
    engine, notes = history.conversation.engine, []
    seqs = {record["tag"]: seq for seq, record in history.records.items()}
    try:
        cards = [{**card, "resultSeq": seqs[card["tag"]]} for card in news["cards"] if card["tag"] in seqs]
        for card in cards:
            # A reopened conversation learns from the earlier reports which faults are no news.
            for index, report in enumerate(card["reports"]):
                delivery = engine.change("take_report", result_seq=card["resultSeq"], report=report)
                if isinstance(delivery, dict) and index >= card["heard"]:
                    notes.append(delivery["note"])
        shared = [card for card in cards if card.get("values") is not None]
        notes += engine.change("values_due", sender=news["sender"], cards=shared)
        notes.append(engine.change("width_due", width=news["width"]))
        if news.get("note"):
            notes.append({"text": history.conversation.ask(news["note"]).note, "stored": {"type": "part"}})
    except (KeyError, TypeError, ValueError, Refusal) as error:
        log.warning("Inlay passed over some of what a page sent: %r", error)
    return [note for note in notes if note]


def _text_part(message: Json) -> tuple[Json, str] | None:
    if isinstance(message.get("content"), str):
        return message, "content"
    texts = [part for part in message.get("content") or [] if part.get("type") == "text"]
    return (texts[-1], "text") if texts else None


def insert_notes(messages: list[Json], said: list[Said]) -> None:
    """Puts each note at the start of its message, since many local models refuse two user messages in a row.

    The request's messages have no ids, and the app may have added some or dropped the oldest.
    """
    parts = [part for message in messages if message["role"] == "user" and (part := _text_part(message))]
    for each in reversed(said):
        found = [at for at, (holder, key) in enumerate(parts) if holder[key].endswith(each.text)]
        if found:
            (holder, key), parts = parts[found[-1]], parts[: found[-1]]
            holder[key] = "\n\n".join([*(note["text"] for note in each.notes or []), holder[key]])
