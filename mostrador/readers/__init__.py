"""Whatever people bring, as a scenario: exports, request bodies, tables, copied pages and text."""

from mostrador.readers.files.decoding import decode
from mostrador.readers.files.documents import read_document
from mostrador.readers.source import Listed, Plain, Reading, Source, open_source, read
from mostrador.readers.transcripts.transcript_writer import write_transcript

__all__ = [
    "Listed",
    "Plain",
    "Reading",
    "Source",
    "decode",
    "open_source",
    "read",
    "read_document",
    "write_transcript",
]
