"""Bytes to text, however the file was saved."""

import codecs
import io
import re
from typing import IO

from mostrador.base import limits
from mostrador.base.errors import InputError

CHUNK = 1 << 20
HEAD = 1 << 16  # Enough of a text to tell its format.
SAMPLE = 4096
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")
# Not tabs, line and page breaks, a terminal's escapes or DOS's end of file: text has those.
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    r"""The text of a file, with `\n` line ends and no byte order mark.

    >>> decode(b"a\xf1o\r\n")
    'año\n'
    """
    check_upload(data)
    return text_stream(io.BytesIO(data)).read()


def check_upload(data: bytes | str) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise InputError("read.upload", limit=limits.UPLOAD_BYTES // limits.MB)


def check_text(text: str, *, spare: int = 0) -> None:
    if len(text) > limits.TEXT_BYTES + spare or utf8_size(text) > limits.TEXT_BYTES + spare:
        raise InputError("error.text", limit=limits.TEXT_BYTES // limits.MB)


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def text_stream(binary: IO[bytes]) -> IO[str]:
    """The same as `decode`, a piece at a time. The file must be able to seek."""
    sample = binary.read(SAMPLE)
    if sample.startswith(SIGNATURES):
        raise InputError("read.binary")
    binary.seek(0)
    encoding = _wide_or_marked(sample) or _utf8_or_windows(binary)
    start = sample.decode(encoding, "replace")
    if len(CONTROL.findall(start)) > len(start) / 50:
        raise InputError("read.binary")
    binary.seek(0)
    return io.TextIOWrapper(binary, encoding=encoding, errors="replace", newline=None)


def _wide_or_marked(sample: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS:
        if sample.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in its spaces and Latin letters: a zero in every second byte.
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _utf8_or_windows(binary: IO[bytes]) -> str:
    """By majority, so that one damaged byte does not garble every accent in a UTF-8 file."""
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    accented = invalid = 0
    while chunk := binary.read(CHUNK):
        text = decoder.decode(chunk)
        accented += len(text) - len(text.encode("ascii", "ignore"))
        invalid += len(chunk) - utf8_size(text)
    return "cp1252" if invalid > accented else "utf-8"
