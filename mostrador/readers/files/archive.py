"""An export as it is downloaded: a ZIP with its conversations in one file, in dozens, or in another ZIP."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.files.contents import Contents, Conversation, list_contents
from mostrador.readers.files.decoding import open_text

# zipfile reports damage, encryption and unknown methods each in its own way.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)
JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".md")

Member = tuple[zipfile.ZipFile, zipfile.ZipInfo]


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def archive_contents(data: bytes, progress: Callable[[float], None]) -> Contents:
    contents, outer = Contents(), _members(data)
    inner_archives = _inner_archives(outer)
    # zipfile never unzips more than the size that a member declares, so the declared sizes can be trusted.
    unzipped = sum(member.file_size for _, member in inner_archives)
    _check_size(unzipped, len(inner_archives))
    inner: list[Member] = []
    for archive, member in inner_archives:
        try:
            with _opened(archive, member) as file:
                found_inside = _members(file.read(member.file_size))
            if _inner_archives(found_inside) and not _conversation_files(found_inside)[0]:
                raise InputError("read.zip_depth")
            inner += found_inside
        except InputError as problem:
            contents.add(Conversation.broken(problem, member.filename))
        _check_size(unzipped, len(inner))
    members, expected = _conversation_files(outer + inner)
    total, done = sum(member.file_size for _, member in members), 0
    _check_size(unzipped + total, len(members))
    for archive, member in members:
        try:
            found = _member_contents(archive, member, done, total, progress)
        except InputError as problem:
            found, belongs = Contents(conversations=[Conversation.broken(problem, member.filename)]), True
        else:
            belongs = expected or bool(found.format)  # Exports also hold the account, feedback and settings.
        if len(members) == 1 and found.format and not contents.conversations:
            return found
        if belongs and not found.scenario:
            contents.format = contents.format or found.format
            for conversation in found.conversations:
                contents.add(conversation)
        done += member.file_size
    if not contents.conversations:
        raise InputError("read.zip_empty")
    return contents


def _members(data: bytes) -> list[Member]:
    """An archive's files in the order of their numbers, without the hidden ones."""

    def in_number_order(member: zipfile.ZipInfo) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(12), member.filename)

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE:
        raise InputError("read.zip") from None
    members = [(archive, member) for member in sorted(archive.infolist(), key=in_number_order)]
    return [member for member in members if not _name(member).startswith(".")]


def _name(member: Member) -> str:
    return PurePosixPath(member[1].filename.replace("\\", "/")).name.lower()


def _check_size(size: int, files: int) -> None:
    if size > limits.INFLATED_ZIP_BYTES:
        raise InputError("read.inflated", limit=limits.INFLATED_ZIP_BYTES // limits.MB)
    if files > limits.CONVERSATIONS:
        raise InputError("read.conversations", limit=limits.CONVERSATIONS)


def _inner_archives(members: list[Member]) -> list[Member]:
    """The ZIPs to look into. Those beside an export's conversations are the user's own uploads."""
    if _conversation_files(members)[1]:
        return []
    archives = [member for member in members if _name(member).endswith(".zip")]
    return [member for member in archives if "conversation" in _name(member)] or archives


def _conversation_files(members: list[Member]) -> tuple[list[Member], bool]:
    """The files to read, and whether their names say that they hold conversations."""
    json_files = [member for member in members if _name(member).endswith(JSON_ENDINGS)]
    if named := [member for member in json_files if _name(member).startswith("conversations")]:
        return named, True
    return json_files or [member for member in members if _name(member).endswith(TEXT_ENDINGS)], False


def _member_contents(
    archive: zipfile.ZipFile,
    member: zipfile.ZipInfo,
    done: int,
    total: int,
    progress: Callable[[float], None],
) -> Contents:
    with _opened(archive, member) as zipped:
        file = io.BytesIO(zipped.read())
    return list_contents(open_text(file), member.filename, lambda: progress((done + file.tell()) / total))


@contextmanager
def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    # With other compression methods, one read can take any amount of memory. No export uses them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("read.zip")
    try:
        with archive.open(member) as file:
            yield file
    except InputError:
        raise
    except DAMAGE:
        raise InputError("read.zip") from None
