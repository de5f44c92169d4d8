"""What the server loads before its first visitor, who would otherwise wait for it, and what it keeps running."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from components.adapter import sessions
from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.scenario import Settings
from mostrador.scenario.examples import OPENING, example


def _load() -> None:
    with suppress(InputError):  # The first page says what is wrong.
        get_tokenizer(Settings().tokenizer)
    for language in LANGUAGES:
        example(OPENING, language)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    gc.set_threshold(50_000)  # A replay keeps most of what it makes, so frequent searches for garbage only slow it.
    await asyncio.to_thread(_load)
    closing = asyncio.create_task(sessions.close_abandoned())
    yield
    closing.cancel()
