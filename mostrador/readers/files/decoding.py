"""Bytes to text, and the size limits on both. charset-normalizer chooses the encoding."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import charset_normalizer

from mostrador.base import limits
from mostrador.base.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Any few bytes pass for Chinese in UTF-16 without a byte order mark, so a tiny file is never taken for that.
UNMARKED, TINY_BYTES = ["utf_16_le", "utf_16_be"], 32
# The library decodes all that it is given at once, which takes 750 MB for a 150 MB export.
SAMPLE_BYTES = 20 * limits.MB
HEAD = 1 << 16  # This many characters are enough to tell a text's format.


def decode(data: bytes) -> str:
    r"""The text of a file, with `\n` line ends and no byte order mark.

    >>> decode(b"Feliz a\xf1o nuevo\r\n")
    'Feliz año nuevo\n'
    """
    check_upload(data)
    with open_text(io.BytesIO(data)) as stream:
        return stream.read().removeprefix("\ufeff")


@contextmanager
def open_text(binary: IO[bytes]) -> Iterator[IO[str]]:
    """A seekable file as a stream of text. UTF-16 text may still start with its byte order mark."""
    sample = _sample(binary)
    matches = charset_normalizer.from_bytes(
        sample,
        cp_isolation=ENCODINGS + UNMARKED if len(sample) > TINY_BYTES else ENCODINGS,
        threshold=0.1,  # With the default of 0.2, more UTF-8 is mistaken for another encoding.
        steps=40,  # Many small chunks keep one table or code block from deciding for the whole file.
        chunk_size=64,
        preemptive_behaviour=False,  # A chat can quote `charset=...` without being saved that way.
    )
    # The library ranks by how natural the text looks. Accents that happen to be valid UTF-8 say more than that.
    match = next((each for each in matches if each.encoding == "utf_8" and each.multi_byte_usage), matches.best())
    if match is None:
        raise InputError("read.encoding")
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding  # This codec drops the byte order mark.
    binary.seek(0)
    try:
        yield io.TextIOWrapper(binary, encoding=encoding, newline=None)
    except UnicodeDecodeError:  # The bytes after the sample are in another encoding, or are damaged.
        raise InputError("read.encoding") from None


def _sample(binary: IO[bytes]) -> bytes:
    """The whole file, or the start of a large one, cut between two characters."""
    data = binary.read(SAMPLE_BYTES + 2)
    # At a multiple of four, two bytes below 128 start a character in every one of the encodings.
    end = next((end for end in range(SAMPLE_BYTES, 0, -4) if data[end : end + 2].isascii()), SAMPLE_BYTES)
    return data[:end]


def check_upload(data: bytes | str) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise InputError("read.upload", limit=limits.UPLOAD_BYTES // limits.MB)


def check_text(text: str, *, spare: int = 0) -> None:
    if len(text) > limits.TEXT_BYTES + spare or utf8_size(text) > limits.TEXT_BYTES + spare:
        raise InputError("error.text", limit=limits.TEXT_BYTES // limits.MB)


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))
