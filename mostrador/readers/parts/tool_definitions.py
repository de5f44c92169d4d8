"""A request's tool definitions, in any vendor's spelling."""

from mostrador.readers.draft import Draft
from mostrador.readers.files.json_stream import parse
from mostrador.readers.parts.blocks import tool_data
from mostrador.readers.parts.fields import Fields, as_text, fields_of, first, objects_in, string, with_plain_keys
from mostrador.scenario import Tool, Toolbox

SCHEMA_FIELDS = ("parameters", "inputschema", "parametersjsonschema")
GROUP_FIELDS = ("functiondeclarations", "function", "custom", "tools")


def add_tools(body: Fields, draft: Draft) -> None:
    """Fill the draft's toolbox from a request body that has been through `with_plain_keys`."""
    listed = body.get("tools") or body.get("functions")
    if isinstance(listed, str):  # Data sets keep the list as JSON text.
        listed = parse(listed) if listed.lstrip().startswith(("[", "{")) else None
    tools = []
    for item in map(with_plain_keys, objects_in(listed)):
        group = first(item, *GROUP_FIELDS)
        for definition in map(with_plain_keys, objects_in(group or item)):
            name, kind = string(definition.get("name")), definition.get("type")
            if name and (first(definition, *SCHEMA_FIELDS) is not None or kind in (None, "function", "custom")):
                schema = tool_data(definition, SCHEMA_FIELDS, draft)
                description = string(definition.get("description"))
                tools.append(Tool(name=name, description=description, parameters=as_text(fields_of(schema))))
            else:
                draft.skip("built_in_tools")
                draft.set_aside(definition)
    if tools:
        legacy = not body.get("tools") or body.get("legacyfunctionsparam") is True or body.get("functioncall")
        choice, chosen = _choice(body)
        draft.toolbox = Toolbox.checked({"tools": tools, "choice": choice, "chosen": chosen, "legacy": bool(legacy)})


def add_reply_schema(format: object, draft: Draft) -> None:
    """Add the schema that the reply must follow. It comes bare, or wrapped with a name."""
    fields = with_plain_keys(format)
    wrapper = with_plain_keys(fields.get("jsonschema")) or fields
    is_wrapped = isinstance(wrapper.get("schema"), dict)
    schema = wrapper["schema"] if is_wrapped else fields.get("jsonschema") or format
    if not isinstance(schema, dict) or "structure" in fields:
        return draft.skip("response_schema")
    name, description = (string(wrapper.get(key)) if is_wrapped else "" for key in ("name", "description"))
    tool = Tool(name=name or "response", description=description, parameters=as_text(schema), is_reply_schema=True)
    draft.toolbox = draft.toolbox.but(tools=(*draft.toolbox.tools, tool))
    draft.needs_model("response_schema")


def _choice(body: Fields) -> tuple[str, str]:
    gemini = with_plain_keys(body.get("toolconfig")).get("functioncallingconfig")
    choice = first(body, "toolchoice", "functioncall") or gemini
    fields = with_plain_keys(choice)
    if name := string(fields_of(fields.get("function")).get("name") or fields.get("name")):
        return "named", name
    mode = string(first(fields, "mode", "type") or choice).lower()
    return {"none": "none", "required": "required", "any": "required"}.get(mode, "auto"), ""
