"""A conversation from Claude's data export. Calls and their results are both in the assistant's message."""

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.parts.blocks import add_blocks, text_in
from mostrador.readers.parts.branches import on_screen
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import Fields, as_text, excerpt, messages_in, objects_in, string
from mostrador.readers.parts.speakers import role_of

FIELD = "chatmessages"
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic")
BOOKKEEPING = ("token_budget", "flag")
INJECTED = "injected_prompt_block"  # Text that the product adds to a message, such as the user's memories.
FOR_DISPLAY = ("display_content", "summaries", "message", "context", "approval_options", "structured_content", "meta")


def claims(body: Fields) -> bool:
    return FIELD in body or _is_manifest(body)


def marks(message: Fields) -> bool:
    return "sender" in message and "uuid" in message


def read(body: Fields) -> Draft:
    if FIELD not in body:
        names = (string(file.get("filename")) for file in objects_in(body.get("datafiles")))
        wanted = next((name for name in names if "conversations" in name), "conversations-000.zip")
        raise InputError("read.manifest", name=excerpt(wanted))
    if not isinstance(body[FIELD], list):
        raise InputError("read.no_list", field="chat_messages")
    draft = Draft(title=string(body.get("name")), date=stored_date(body.get("createdat")))
    draft.skip("system_prompt")
    messages = _on_screen(messages_in(body[FIELD]), string(body.get("currentleafmessageuuid")), draft)
    draft.set_aside(*map(body.get, ("summary", "settings", "project")))
    for number, message in enumerate(messages, 1):
        role = role_of(message.get("sender"), number)
        attached, has_files = _attachments(message, draft)
        # `text` repeats the blocks, with placeholders for some, so it is read only when there are no blocks.
        content = [block for block in objects_in(message.get("content")) if _holds_something(block)]
        draft.set_aside(message.get("text"), *(block.get(field) for block in content for field in FOR_DISPLAY))
        injected = [block for block in content if block.get("type") == INJECTED]
        content = [block for block in content if block.get("type") != INJECTED]
        content = content or [{"text": string(message.get("text"))}]
        if role == "user":
            text = "\n\n".join(filter(None, [*attached, text_in(content, draft)]))
            if text.strip() or has_files:
                draft.say("user", text)
        else:
            draft.say_if_any("system", "\n\n".join(attached), kind="retrieval")
            add_blocks(role, content, draft)
        for block in injected:
            source = as_text(block.get("injection_source"))
            if not source:
                draft.guess("injected")
            is_memory = "memory" in source
            draft.say_if_any("system", string(block.get("prompt")), kind="memory" if is_memory else "text")
    draft.answer_open_calls()
    return draft


def _is_manifest(body: Fields) -> bool:
    """A recent export starts as a list of links to its ZIP files."""
    return any("export_url" in file for file in objects_in(body.get("datafiles")))


def _on_screen(messages: list[Fields], leaf: str, draft: Draft) -> list[Fields]:
    nodes = {string(message.get("uuid")): message for message in messages}
    parents = {string(message.get("parentmessageuuid")) for message in messages} - {""}
    if parents.isdisjoint(nodes):  # Older exports are a plain list.
        return messages
    known = leaf in nodes
    return on_screen(
        nodes, leaf if known else string(messages[-1].get("uuid")), "parentmessageuuid", draft, known=known
    )


def _holds_something(block: Fields) -> bool:
    if block.get("type") == "text" and "text" in block:
        return bool(string(block.get("text")).strip())
    return block.get("type") not in BOOKKEEPING


def _attachments(message: Fields, draft: Draft) -> tuple[list[str], bool]:
    """The text of uploads and long pastes, and whether there is any file whose content was not exported."""
    files = objects_in(message.get("attachments")) + objects_in(message.get("files"))
    readable = [file for file in files if string(file.get("extracted_content"))]
    missing = {string(file.get("file_name")) for file in files}
    missing -= {string(file.get("file_name")) for file in readable}
    for name in sorted(missing):
        draft.skip("images" if name.lower().endswith(PICTURES) else "files")
    return [file["extracted_content"] for file in readable], bool(missing)
