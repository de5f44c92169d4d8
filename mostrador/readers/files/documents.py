"""Documents for retrieval: text, Markdown, Word and PDF files."""

import io
import logging
import unicodedata
import zipfile
from contextlib import suppress

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.files.decoding import check_upload, decode, utf8_size
from mostrador.readers.formats.not_a_chat import is_rtf
from mostrador.readers.parts.fields import excerpt
from mostrador.scenario import Document

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def read_document(name: str, data: bytes) -> Document:
    """The text of a file. Its content decides how it is read, since a name's ending can be wrong."""
    check_upload(data)
    shown = excerpt(name, 60) or "PDF"
    if is_pdf(data) or (name.lower().endswith(".pdf") and data):
        return Document(name=name, text=_pdf_text(data, shown))
    text = (_word_text(data, shown) if is_word(data) else _plain_text(data, shown)).strip()
    if not text:
        raise InputError("read.document_empty", name=shown)
    _check_size(utf8_size(text), shown)
    return Document(name=name, text=text)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def is_word(data: bytes) -> bool:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        return data.startswith(b"PK") and "word/document.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    return False


def _plain_text(data: bytes, name: str) -> str:
    try:
        text = decode(data)
    except InputError:
        raise InputError("read.document_kind", name=name) from None
    if is_rtf(text):
        raise InputError("read.rtf")
    return text


def _word_text(data: bytes, name: str) -> str:
    """A line for each paragraph, and for each row of a table."""
    import docx  # Slow to import, like pypdf.
    from docx.table import Table

    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.UPLOAD_BYTES:
        raise InputError("read.inflated", limit=limits.UPLOAD_BYTES // limits.MB)
    lines: list[str] = []
    try:
        for block in docx.Document(io.BytesIO(data)).iter_inner_content():
            lines += (
                ("\t".join(cell.text for cell in row.cells) for row in block.rows)
                if isinstance(block, Table)
                else [block.text]
            )
    except Exception:  # A damaged file can fail in the ZIP, in the XML or in the library.
        raise InputError("read.word_broken", name=name) from None
    return "\n".join(lines)


def _check_size(size: int, name: str) -> None:
    if size > limits.TEXT_BYTES:
        raise InputError("read.document_size", name=name, limit=limits.TEXT_BYTES // limits.MB)


def _pdf_text(data: bytes, name: str) -> str:
    import pypdf  # Slow to import, and few people bring a PDF.

    # Its warnings quote the file, and users' text is never logged.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL + 1)
    pages, size = [], 0
    try:
        pdf = pypdf.PdfReader(io.BytesIO(data))
        # Many PDFs are encrypted only to restrict printing, and open with an empty password.
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise InputError("read.pdf_encrypted", name=name)
        for page in pdf.pages:
            pages.append(page.extract_text().replace("\x00", "").translate(_LIGATURES).strip())
            size += utf8_size(pages[-1])
            _check_size(size, name)
    except InputError:
        raise
    except Exception:  # A damaged PDF makes pypdf raise almost anything.
        raise InputError("read.pdf_broken", name=name) from None
    if not any(pages):
        raise InputError("read.pdf_no_text", name=name)
    return "\n\n".join(filter(None, pages))
