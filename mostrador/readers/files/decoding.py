"""Bytes to text, and the size limits on both. chardet chooses the encoding."""

import io
from typing import IO

import chardet

from mostrador.base import limits
from mostrador.base.errors import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "cp1251", "gb18030", "cp932", "cp949"]  # What Windows saves, by its language.
HEAD = 1 << 16  # This many characters are enough to tell a text's format.


def decode(data: bytes) -> str:
    r"""The text of a file, with `\n` line ends and no byte order mark.

    >>> decode(b"Feliz a\xf1o nuevo\r\n")
    'Feliz año nuevo\n'
    """
    check_upload(data)
    return open_text(io.BytesIO(data)).read()


def open_text(file: io.BytesIO) -> IO[str]:
    """A file as a stream of text. One that is still being written can end inside a character."""
    data = file.getvalue().replace(b"\x1b", b" ")  # A terminal's color codes would pass for binary data.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if not encoding:
        raise InputError("read.encoding")
    return io.TextIOWrapper(file, encoding=encoding, errors="replace")


def check_upload(data: bytes | str) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise InputError("read.upload", limit=limits.UPLOAD_BYTES // limits.MB)


def check_text(text: str, *, spare: int = 0) -> None:
    if len(text) > limits.TEXT_BYTES + spare or utf8_size(text) > limits.TEXT_BYTES + spare:
        raise InputError("error.text", limit=limits.TEXT_BYTES // limits.MB)


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))
