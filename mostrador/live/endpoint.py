"""An OpenAI-compatible endpoint, reached through the `openai` SDK.

Its address and key come from Mostrador's own settings alone, never from the SDK's defaults or `OPENAI_*` variables.
The SDK takes a second to import, so only a call imports it.
"""

import asyncio
import json
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from mostrador.base.config import config
from mostrador.base.errors import InputError
from mostrador.live.completion import Completion
from mostrador.live.failures import error_text, failure
from mostrador.sharing.room import is_loopback

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_OPTIONAL = {"temperature": 0, "seed": 1, "stream_options": {"include_usage": True}}
_LIMITS = ("max_tokens", "max_completion_tokens")
_REFUSED: dict["Endpoint", frozenset[str]] = {}  # The parameters that each endpoint answered only without.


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
        return re.split(r"[/?#]", self.url.split("://", 1)[-1])[0].rpartition("@")[2]

    @property
    def _is_azure(self) -> bool:
        return self.host.endswith(".azure.com") or "api-version=" in self.url

    def body(
        self, request: Mapping[str, Any], most_tokens: int, refused: frozenset[str] | None = None
    ) -> dict[str, Any]:
        """What is sent for a request, without the parameters that the server has refused."""
        refused = _REFUSED.get(self, frozenset()) if refused is None else refused
        limits = _LIMITS[::-1] if self._is_azure or self.host == "api.openai.com" else _LIMITS
        limit = limits[1] if limits[0] in refused else limits[0]
        optional = {name: value for name, value in _OPTIONAL.items() if name not in refused}
        return {"model": self.model, **optional, limit: max(most_tokens, 1), "stream": True, **request}

    async def complete(self, request: Mapping[str, Any], most_tokens: int, completion: Completion) -> None:
        """Fill in `completion` as the model writes. Cancelling the task closes the connection."""
        import openai

        try:
            async with self._client() as client, asyncio.timeout(self.seconds):
                await self._negotiate(client, request, most_tokens, completion)
        except InputError as error:
            raise error from None
        except TimeoutError:
            raise InputError("live.timeout", seconds=self.seconds) from None
        except openai.APIStatusError as error:
            raise failure(error.status_code, error.body) from None
        except openai.APIConnectionError:
            raise InputError("live.broken" if completion.text else "live.unreachable", host=self.host) from None
        except openai.APIError as error:
            raise failure(None, error.body) from None
        except Exception:  # Any other error may quote the address or the server's text, so it must reach no log.
            raise InputError("live.broken" if completion.sent else "live.address") from None
        completion.check_finished()

    def _client(self) -> "AsyncOpenAI":
        import openai

        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise InputError("live.address")
        if not (self.key.isascii() and self.key.isprintable()):
            raise InputError("live.key")
        return openai.AsyncOpenAI(
            base_url=f"{address.scheme}://{self.host}{address.path.rstrip('/').removesuffix('/chat/completions')}",
            default_query=dict(parse_qsl(address.query)),
            api_key="unused",  # Without one the SDK would look for OPENAI_API_KEY. `_headers` sends the real one.
            max_retries=0,  # A retry would be a call that no allowance counts.
            timeout=None,  # `complete` times the whole call.
            # A proxy named in the environment would be sent the text and the key of a model on this very machine.
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False, trust_env=not is_loopback(address.hostname)
            ),
        )

    def _headers(self, client: "AsyncOpenAI") -> dict[str, Any]:
        """Ours in place of all the SDK's, to which it adds what `OPENAI_*` variables hold."""
        from openai import omit

        address = urlsplit(self.url)
        ours = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "mostrador"}
        if self.key:
            ours |= {"Authorization": f"Bearer {self.key}"} | ({"api-key": self.key} if self._is_azure else {})
        if address.username or address.password:
            login = unquote(f"{address.username}:{address.password or ''}")
            ours["Authorization"] = f"Basic {b64encode(login.encode()).decode()}"
        return {name: omit for name in (*client.default_headers, "Authorization") if name not in ours} | ours

    async def _negotiate(
        self, client: "AsyncOpenAI", request: Mapping[str, Any], most_tokens: int, completion: Completion
    ) -> None:
        """Servers differ in the parameters that they take. Ask again without each one that an error names."""
        import openai

        refused = _REFUSED.get(self, frozenset())
        while True:
            body = self.body(request, most_tokens, refused)
            try:
                await self._read(client, body, completion)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                named = set(re.findall(r"\w+", error_text(error.body).lower())) & body.keys() & {*_OPTIONAL, *_LIMITS}
                if named <= refused or failure(error.status_code, error.body).key != "live.refused":
                    raise
                refused |= named
            else:
                _REFUSED[self] = refused
                return

    async def _read(self, client: "AsyncOpenAI", body: dict[str, Any], completion: Completion) -> None:
        completion.sent = body
        stream = await client.chat.completions.create(
            model=self.model, messages=[], stream=True, extra_body=body, extra_headers=self._headers(client)
        )
        async with stream:
            kind = stream.response.headers.get("content-type", "")
            if "html" in kind:
                raise InputError("live.not_found")
            if "application/json" in kind and (whole := await stream.response.aread()).lstrip().startswith(b"{"):
                completion.add(json.loads(whole))
                completion.finish = completion.finish or "stop"
                return
            async for chunk in stream:
                completion.add(chunk.to_dict(warnings=False))
