import io

import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from mostrador.readers import read, read_document


def pdf(*pages, password=None):
    def names(**fields):
        return DictionaryObject(
            {NameObject(f"/{key}"): NameObject(v) if isinstance(v, str) else v for key, v in fields.items()}
        )

    writer = pypdf.PdfWriter()
    for text in pages:
        page, content = writer.add_blank_page(200, 200), StreamObject()
        font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        content.set_data(f"BT /F1 12 Tf 10 100 Td ({text}) Tj ET".encode("cp1252"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner")
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()


def test_text_and_markdown():
    document = read_document("notas.md", "# Año\r\n\r\nUser: just text\r\n".encode("cp1252"))
    assert (document.name, document.text) == ("notas.md", "# Año\n\nUser: just text")


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_is_one_text(password):
    data = pdf("Página uno", "", "Page three", password=password)
    assert read_document("lease.pdf", data).text == "Página uno\n\nPage three"
    assert read(data).scenario.turn_count == 1


@pytest.mark.parametrize(
    ("name", "data", "key"),
    [
        ("scan.pdf", pdf(""), "read.pdf_no_text"),
        ("locked.pdf", pdf("Secret", password="x"), "read.pdf_encrypted"),
        ("cut.pdf", pdf("Secret")[:200], "read.pdf_broken"),
        ("fake.PDF", b"Secret words", "read.pdf_broken"),
        ("blank.txt", b" \n", "read.document_empty"),
        ("letter.docx", b"PK\x03\x04\x14\x00" + bytes(range(256)), "read.document_kind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_that_cannot_be_used_says_why_and_logs_nothing(refusal, caplog, name, data, key):
    error = refusal(read_document, name, data)
    assert error.key == key and name in str(error)
    assert not caplog.records
