"""A conversation from Claude's data export. Calls and their results are both in the assistant's message."""

from mostrador.base.errors import InputError
from mostrador.readers.blocks import add_blocks, text_in
from mostrador.readers.branches import branch
from mostrador.readers.dates import stored_date
from mostrador.readers.draft import Draft
from mostrador.readers.fields import Fields, messages_in, objects_in, string
from mostrador.readers.speakers import role_of

FIELD = "chatmessages"
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic")
BOOKKEEPING = ("token_budget", "flag")


def claims(body: Fields) -> bool:
    return FIELD in body


def marks(message: Fields) -> bool:
    return "sender" in message and "uuid" in message


def read(body: Fields) -> Draft:
    if not isinstance(body[FIELD], list):
        raise InputError("read.no_list", field="chat_messages")
    draft = Draft(title=string(body.get("name")), date=stored_date(body.get("createdat")))
    draft.skip("system_prompt")
    messages = _on_screen(messages_in(body[FIELD]), string(body.get("currentleafmessageuuid")))
    for number, message in enumerate(messages, 1):
        role = role_of(message.get("sender"), number)
        attached, has_files = _attachments(message, draft)
        # `text` repeats the blocks, with placeholders for some, so it is read only when there are no blocks.
        content = [block for block in objects_in(message.get("content")) if _holds_something(block)]
        content = content or [{"text": string(message.get("text"))}]
        if role == "user":
            text = "\n\n".join(filter(None, [*attached, text_in(content, draft)]))
            if text.strip() or has_files:
                draft.say("user", text)
        else:
            draft.say_if_any("system", "\n\n".join(attached), kind="retrieval")
            add_blocks(role, content, draft)
    draft.answer_open_calls()
    return draft


def _on_screen(messages: list[Fields], leaf: str) -> list[Fields]:
    nodes = {string(message.get("uuid")): message for message in messages}
    parents = {string(message.get("parentmessageuuid")) for message in messages} - {""}
    if parents.isdisjoint(nodes):  # Older exports are a plain list.
        return messages
    return branch(nodes, leaf if leaf in nodes else string(messages[-1].get("uuid")), "parentmessageuuid")


def _holds_something(block: Fields) -> bool:
    if block.get("type") == "text":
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
