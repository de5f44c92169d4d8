"""A streaming client for an OpenAI-compatible endpoint.

Its address and key come from the environment alone. A server's error text is never shown, because
some servers repeat the key in it.
"""

import json
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from mostrador.base.config import config
from mostrador.base.errors import InputError

_LONGEST_ANSWER_CHARS = 200_000


class Chunk(NamedTuple):
    text: str = ""
    prompt_tokens: int | None = None
    finish: str | None = None


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    model: str
    key: str = field(default="", repr=False)
    seconds: float = 120

    @classmethod
    def configured(cls) -> "Endpoint | None":
        given = config()
        return (
            cls(given.endpoint, given.model, given.api_key, given.timeout) if given.endpoint and given.model else None
        )

    @property
    def host(self) -> str:
        """Where the text goes, without any credentials that the address holds."""
        return re.sub(r"^.*@", "", urlsplit(self.url).netloc)

    def stream(self, request: Mapping[str, Any], most_tokens: int) -> Iterator[Chunk]:
        import httpx

        limit = "max_completion_tokens" if self.host == "api.openai.com" else "max_tokens"
        body = {
            **request,
            "model": self.model,
            limit: max(most_tokens, 1),
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        url = self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        try:
            with httpx.stream("POST", url, json=body, headers=headers, timeout=self.seconds) as response:
                if response.status_code != 200:
                    raise _refusal(response.status_code, next(response.iter_text(4000), ""))
                yield from self._chunks(response.iter_lines())
        except httpx.TimeoutException:
            raise InputError("live.timeout", seconds=self.seconds) from None
        except (
            httpx.ConnectError,
            httpx.InvalidURL,
            httpx.UnsupportedProtocol,
            httpx.LocalProtocolError,
            UnicodeError,
        ):
            raise InputError("live.unreachable", host=self.host) from None
        except httpx.HTTPError:
            raise InputError("live.broken") from None

    def _chunks(self, lines: Iterator[str]) -> Iterator[Chunk]:
        deadline, size, finished = time.monotonic() + self.seconds, 0, False
        for line in lines:
            if time.monotonic() > deadline:
                raise InputError("live.timeout", seconds=self.seconds)
            if not line.startswith("data:"):
                continue
            if line[5:].strip() == "[DONE]":
                return
            chunk = _chunk(line[5:])
            size, finished = size + len(chunk.text), finished or bool(chunk.finish)
            if size > _LONGEST_ANSWER_CHARS:
                raise InputError("live.broken")
            yield chunk
        if not finished:
            raise InputError("live.broken")


def _chunk(data: str) -> Chunk:
    try:
        event = json.loads(data)
        if event.get("error"):
            raise _refusal(500, data)
        choice = (event.get("choices") or [{}])[0]
        delta, tokens = choice.get("delta") or {}, (event.get("usage") or {}).get("prompt_tokens")
        functions = [call.get("function") or {} for call in delta.get("tool_calls") or ()]
        calls = "".join((f"\n→ {f['name']} " if f.get("name") else "") + (f.get("arguments") or "") for f in functions)
        return Chunk(
            (delta.get("content") or "") + calls,
            None if tokens is None else int(tokens),
            choice.get("finish_reason"),
        )
    except InputError:
        raise
    except (ValueError, AttributeError, TypeError, LookupError):
        raise InputError("live.broken") from None


def _refusal(status: int, detail: str) -> InputError:
    if status in (401, 403):
        return InputError("live.key")
    if status == 429:
        return InputError("live.rate")
    if status == 413 or re.search(r"context[ _](?:length|size|window)|too long|too many tokens", detail, re.IGNORECASE):
        return InputError("live.context")
    return InputError("live.not_found" if status == 404 else "live.refused", status=str(status))
