"""Documents for retrieval: text, Markdown and PDF files."""

import io
import logging

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.files.decoding import check_upload, decode, utf8_size
from mostrador.readers.parts.fields import excerpt
from mostrador.scenario import Document


def read_document(name: str, data: bytes) -> Document:
    """The text of a file. Its content decides how it is read, since a name's ending can be wrong."""
    check_upload(data)
    shown = excerpt(name, 60) or "PDF"
    if is_pdf(data) or (name.lower().endswith(".pdf") and data):
        return Document(name=name, text=_pdf_text(data, shown))
    try:
        text = decode(data).strip()
    except InputError:
        raise InputError("read.document_kind", name=shown) from None
    if not text:
        raise InputError("read.document_empty", name=shown)
    _check_size(utf8_size(text), shown)
    return Document(name=name, text=text)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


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
            pages.append(page.extract_text().replace("\x00", "").strip())
            size += utf8_size(pages[-1])
            _check_size(size, name)
    except InputError:
        raise
    except pypdf.errors.DependencyError:  # AES, which pypdf opens only with a cryptography package.
        raise InputError("read.pdf_encrypted", name=name) from None
    except Exception:  # A damaged PDF makes pypdf raise almost anything.
        raise InputError("read.pdf_broken", name=name) from None
    if not any(pages):
        raise InputError("read.pdf_no_text", name=name)
    return "\n\n".join(filter(None, pages))
