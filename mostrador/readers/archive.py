"""An export as it is downloaded: a ZIP with its conversations in one file or in dozens."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.contents import Contents, Conversation, list_contents
from mostrador.readers.decoding import open_text

# zipfile reports damage, encryption and unknown methods each in its own way.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)
JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".md")


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def archive_contents(data: bytes, progress: Callable[[float], None]) -> Contents:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE:
        raise InputError("read.zip") from None
    members, expected = _conversation_files(archive.infolist())
    # zipfile never unzips more than the size that a member declares, so the declared sizes can be trusted.
    total, done = sum(member.file_size for member in members), 0
    if total > limits.INFLATED_ZIP_BYTES:
        raise InputError("read.inflated", limit=limits.INFLATED_ZIP_BYTES // limits.MB)
    if len(members) > limits.CONVERSATIONS:
        raise InputError("read.conversations", limit=limits.CONVERSATIONS)
    contents = Contents()
    for member in members:
        try:
            found = _member_contents(archive, member, done, total, progress)
        except InputError as problem:
            found, belongs = Contents(conversations=[Conversation.broken(problem, member.filename)]), True
        else:
            belongs = expected or bool(found.format)  # Exports also hold the account, feedback and settings.
        if len(members) == 1 and found.format:
            return found
        if belongs and not found.scenario:
            contents.format = contents.format or found.format
            for conversation in found.conversations:
                contents.add(conversation)
        done += member.file_size
    if not contents.conversations:
        raise InputError("read.zip_empty")
    return contents


def _conversation_files(members: list[zipfile.ZipInfo]) -> tuple[list[zipfile.ZipInfo], bool]:
    """The files to read, and whether their names say that they hold conversations."""

    def name(member: zipfile.ZipInfo) -> str:
        return PurePosixPath(member.filename.replace("\\", "/")).name.lower()

    def in_number_order(member: zipfile.ZipInfo) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(12), member.filename)

    visible = sorted((member for member in members if not name(member).startswith(".")), key=in_number_order)
    json_files = [member for member in visible if name(member).endswith(JSON_ENDINGS)]
    if named := [member for member in json_files if name(member).startswith("conversations")]:
        return named, True
    return json_files or [member for member in visible if name(member).endswith(TEXT_ENDINGS)], False


def _member_contents(
    archive: zipfile.ZipFile,
    member: zipfile.ZipInfo,
    done: int,
    total: int,
    progress: Callable[[float], None],
) -> Contents:
    # With other compression methods, one read can take any amount of memory. No export uses them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("read.zip")
    try:
        with archive.open(member) as file, open_text(file) as stream:
            return list_contents(stream, member.filename, lambda: progress((done + file.tell()) / total))
    except InputError:
        raise
    except DAMAGE:
        raise InputError("read.zip") from None
