"""Looking into parsed JSON, where any field can be absent, null or of another type."""

import json
from collections.abc import Mapping
from typing import Any

from mostrador.base.errors import InputError
from mostrador.scenario import whole_characters

Fields = Mapping[str, Any]


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def fields_of(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def items_of(value: object) -> list[Any]:
    """A list's items. Many APIs take one item in place of a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def objects_in(value: object) -> list[Fields]:
    return [item for item in items_of(value) if isinstance(item, dict)]


def plain_key(key: str) -> str:
    return key.strip().lower().replace("_", "")


def with_plain_keys(value: object) -> Fields:
    """An object whose keys are the same in camelCase, snake_case and capitals.

    >>> with_plain_keys({"System_Instruction": 1})
    {'systeminstruction': 1}
    """
    return {plain_key(key): item for key, item in fields_of(value).items()}


def first(fields: Fields, *keys: str) -> Any:
    """The value under the first of these keys that has one."""
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def as_text(value: object) -> str:
    """A string as it is; any other value as the JSON that a model would be given."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def messages_in(value: object) -> list[Fields]:
    """The messages of a list, with plain keys. A damaged one is refused, since skipping it would miscount."""
    messages = []
    for number, item in enumerate(items_of(value), 1):
        if isinstance(item, dict) and item:
            messages.append(with_plain_keys(item))
        elif item:
            raise InputError("read.message", number=number)
    return messages


def excerpt(text: str, length: int = 80) -> str:
    """The start of a text on one line, for a title or an error."""
    line = " ".join(text[: 4 * length].split())
    return str(whole_characters(line if len(line) <= length else line[: length - 1].rstrip() + "…"))
