"""What a chat request costs beyond its words, as OpenAI's API counts it. See docs/counting.md."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from mostrador.base.errors import InputError
from mostrador.counting.tokenizers import Tokenizer
from mostrador.scenario import Message, Toolbox

PER_MESSAGE = 3


def priming(model: str) -> int:
    """The tokens that open the reply. Recorded responses of the reasoning models fit 2, not 3."""
    return 2 if re.match(r"(?:.*/)?(?:o[3-9]|gpt-[5-9])", model.lower()) else 3


class Framing:
    """Counts messages with their framing, tokenizing each distinct text once."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self._counts: dict[str, int] = {}

    def text(self, text: str) -> int:
        count = self._counts.get(text)
        if count is None:
            count = self._counts[text] = self.tokenizer.count(text)
        return count

    def message(self, message: Message) -> int:
        count = self.text
        tokens = PER_MESSAGE + count(message.text)
        if message.role == "tool":
            return tokens + count(message.name) + 3
        tokens += count(message.role)
        if message.name:
            tokens += count(message.name) + (-1 if message.role == "function" else 1)
        for call in message.calls:
            tokens += count(call.name) + count(call.arguments) + 3
        return tokens

    def toolbox(self, toolbox: Toolbox, first_system: Message | None) -> int:
        """The definitions. They share the first system message's framing, and end it with a newline."""
        if not toolbox.tools:
            return 0
        tokens = self.text(typescript(toolbox)) + 9
        if first_system:
            tokens += self.text(first_system.text + "\n") - self.text(first_system.text) - 4
        if toolbox.choice == "none":
            tokens += 1
        elif toolbox.choice == "named":
            tokens += self.text(toolbox.chosen) + (4 if toolbox.legacy else 7)
        return tokens

    def request(self, messages: Sequence[Message], toolbox: Toolbox, model: str = "") -> int:
        """The prompt tokens of a whole request."""
        first_system = next((message for message in messages if message.role == "system"), None)
        return sum(map(self.message, messages)) + self.toolbox(toolbox, first_system) + priming(model)


def typescript(toolbox: Toolbox) -> str:
    """Tool definitions as the model reads them."""
    lines = ["namespace functions {", ""]
    for tool in toolbox.tools:
        if tool.description:
            lines.append(f"// {tool.description}")
        try:
            fields = _fields(tool.schema_object, 0, describe_nested=not toolbox.legacy)
        except RecursionError:
            raise InputError("error.field", field="tools.parameters") from None
        arguments = f"_: {{\n{fields}\n}}" if fields else ""
        lines += [f"type {tool.name} = ({arguments}) => any;", ""]
    return "\n".join([*lines, "} // namespace functions"])


def _fields(schema: Mapping[str, Any], indent: int, *, describe_nested: bool) -> str:
    properties, required = schema.get("properties"), schema.get("required")
    lines = []
    for name, field in properties.items() if isinstance(properties, dict) else ():
        if isinstance(field, dict) and field.get("description") and (describe_nested or not indent):
            lines.append(f"// {field['description']}")
        mark = "" if isinstance(required, list) and name in required else "?"
        lines.append(f"{name}{mark}: {_type(field, indent, describe_nested)},")
    return "\n".join(" " * indent + line for line in lines)


def _type(schema: object, indent: int, describe_nested: bool) -> str:
    if not isinstance(schema, dict):
        return "any"
    if isinstance(options := schema.get("anyOf") or schema.get("oneOf"), list):
        return " | ".join(_type(option, indent, describe_nested) for option in options)
    if isinstance(values := [schema["const"]] if "const" in schema else schema.get("enum"), list):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    match schema.get("type"):
        case "object":
            return f"{{\n{_fields(schema, indent + 2, describe_nested=describe_nested)}\n}}"
        case "array":
            return f"{_type(schema.get('items'), indent, describe_nested)}[]"
        case "integer":
            return "number"
        case str(name):
            return name
        case list(names):
            return " | ".join(_type({**schema, "type": name}, indent, describe_nested) for name in names)
    return "any"
