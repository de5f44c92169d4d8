"""A snapshot with a different marker in each of the user's texts, and the markers that a link or a file holds."""

import base64
import io
import re
import zipfile
import zlib

from mostrador.scenario import Document, Fact, Memory, MemoryEdit, Scenario, Tool, Toolbox, View, Written
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from tests.making import chat

LISTED = "why?s=" + link.encode(Snapshot(Scenario(question="zzlisted")))
MARKED = Snapshot(
    Scenario(
        system="zzsystem",
        toolbox=Toolbox(tools=[Tool(name="zztool")]),
        chats=[chat("zzchat", "Ok", "And then?", "That is all.")],
        question="zzquestion",
        memories=[Memory(text="zzmemory")],
        memory_edits=[MemoryEdit(old="zzmemory", new="zzedit"), MemoryEdit(old="zzcleared")],
        documents=[Document(text="zzdocument")],
        facts=[Fact(text="zzfact")],
        starter="zzstarter",
        summaries=[Written(digest="a", text="zzsummary")],
        answers=[Written(digest="b", text="zzanswer", turn=1)],
    ),
    View(lang="en", turn=2, text="zzstudied", deck=[LISTED]),
)
COUNTED = {"system", "tool", "chat", "question", "memory", "edit", "document", "fact", "summary"}
USED = {
    "counter": COUNTED,
    "products": COUNTED | {"answer"},
    "why": COUNTED | {"starter"},
    "whatif": set(),
    "tokens": {"studied"},
    "cost": COUNTED,
    "tour": set(),
}
_MARKER = re.compile(f"zz({'|'.join(COUNTED)}|answer|starter|studied|listed|cleared)")


def markers(content):
    """Looks inside archives and anything deflated in base64, however deep, without the app's own decoders."""
    if isinstance(content, bytes) and zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return set().union(*(markers(archive.read(name)) for name in archive.namelist()))
    text = content if isinstance(content, str) else content.decode(errors="replace")
    found = set(_MARKER.findall(text))
    for packed in re.findall(r"eJ[A-Za-z0-9+/_-]{20,}", text):
        found |= markers(zlib.decompress(base64.urlsafe_b64decode(packed + "===")))
    return found
