"""Memory and time to list a 150 MB export, and time to refuse input past each limit.

It needs a Unix system and about 400 MB of disk.
"""

import io
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers import open_source, read

EXPORT_BYTES = 150 * limits.MB
MESSAGES_EACH = 30


def write_export(path: Path) -> None:
    """A ChatGPT export, with the bookkeeping that surrounds each message in a real one."""
    chance = random.Random(0)
    words = ["".join(chance.choices("aeiounrstlcdmpñ", k=chance.randint(2, 9))) for _ in range(5000)] + ["🙂"]

    def conversation(number: int) -> dict[str, object]:
        ids = [f"{chance.getrandbits(128):032x}" for _ in range(MESSAGES_EACH)]
        mapping = {}
        for turn, id in enumerate(ids):
            role, length = ("assistant", 200) if turn % 2 else ("user", 30)
            message = {
                "id": id,
                "author": {"role": role, "name": None, "metadata": {}},
                "create_time": 1.7e9 + turn,
                "content": {"content_type": "text", "parts": [" ".join(chance.choices(words, k=length))]},
                "status": "finished_successfully",
                "metadata": {"request_id": id, "citations": [], "finish_details": {"type": "stop"}},
                "recipient": "all",
            }
            parent = ids[turn - 1] if turn else None
            mapping[id] = {
                "id": id,
                "message": message,
                "parent": parent,
                "children": ids[turn + 1 : turn + 2],
            }
        return {"title": f"Chat {number}", "create_time": 1.7e9, "mapping": mapping, "current_node": ids[-1]}

    with path.open("wb") as file:
        number = 0
        while file.tell() < EXPORT_BYTES:
            file.write((b"," if number else b"[") + json.dumps(conversation(number), ensure_ascii=False).encode())
            number += 1
        file.write(b"]")


def list_file(path: Path) -> dict[str, float]:
    """Runs in a process of its own, so that the peak is the listing's, with the file's bytes included."""
    data, start = path.read_bytes(), time.perf_counter()
    source = open_source(data, name=path.name)
    listed = time.perf_counter()
    assert source.read([len(source.listing)]).scenario.turn_count == MESSAGES_EACH // 2
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "conversations": len(source.listing),
        "list_seconds": listed - start,
        "read_last_seconds": time.perf_counter() - listed,
        "peak_mb": peak / limits.MB,
    }


def inflating_zip() -> bytes:
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("conversations.json", "w") as file,
    ):
        for _ in range(limits.INFLATED_ZIP_BYTES // limits.MB + 1):
            file.write(b" " * limits.MB)
    return buffer.getvalue()


PAST_THE_LIMITS: dict[str, Callable[[], bytes]] = {
    "messages": lambda: b"User: a\n" * 2_000_000,
    "json_messages": lambda: b"[" + b'{"role":"user","content":"a"},' * 5_000_000 + b"{}]",
    "text": lambda: b"word " * (limits.UPLOAD_BYTES // 5),
    "json_text": lambda: b'[{"role":"user","content":"' + b"word " * 30_000_000 + b'"}]',
    "conversations": lambda: b'{"messages":[{"role":"user","content":"a"}]}\n' * 2_000_000,
    "upload": lambda: b" " * (limits.UPLOAD_BYTES + 1),
    "inflated_zip": inflating_zip,
    "nesting": lambda: b"[" * 10_000_000,
}


def seconds_to_refuse(data: bytes) -> float:
    start = time.perf_counter()
    try:
        read(data)
    except InputError:
        return time.perf_counter() - start
    raise AssertionError("input past a limit was accepted")


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        export, zipped = Path(folder, "conversations.json"), Path(folder, "export.zip")
        write_export(export)
        with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(export, export.name)
        figures["export_mb"] = export.stat().st_size / limits.MB
        for kind, path in (("json", export), ("zip", zipped)):
            command = [sys.executable, "-m", "benchmarks.large_export", str(path)]
            output = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, stdout=subprocess.PIPE)
            figures |= {f"{kind}_{name}": figure for name, figure in json.loads(output.stdout).items()}
    for name, make in PAST_THE_LIMITS.items():
        figures[f"refuse_{name}_seconds"] = seconds_to_refuse(make())
    return figures


def main() -> None:
    for name, figure in measure().items():
        print(f"{name:32}{figure:10.3f}")


if __name__ == "__main__":  # How `measure` lists a file in a process of its own.
    print(json.dumps(list_file(Path(sys.argv[1]))))
