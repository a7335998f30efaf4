"""The embed that is stored with a widget's result. It holds the call's record, and can draw the card alone.

docs/open-webui.md has the format, and web/hosts/open-webui/record.ts reads it too.
"""

import html
import json
import re

from ..results import Json

VERSION = 1
BASE = "/inlay"

_START = '<script type="application/json" id="inlay-call">'
_RECORD = re.compile(f"{_START}(.*?)</script>")


def embed_of(record: Json, title: str) -> str:
    # With no `<`, nothing that the model wrote can end the element.
    held = json.dumps(record, ensure_ascii=False).replace("<", "\\u003c")
    return (
        f'<!doctype html><body style="margin:0;background:#fff;font:14px sans-serif">{_START}{held}</script>'
        f'<p style="margin:12px">{html.escape(title)} (a widget, which needs the Inlay function)</p>'
        '<script>parent.postMessage({type:"iframe:height",height:44},"*")</script>'
        f'<script type="module" src="{BASE}/open-webui-embed.js"></script>'
    )


def record_in(embeds: list[str]) -> Json | None:
    found = next(filter(None, map(_RECORD.search, embeds)), None)
    return json.loads(found[1]) if found else None
