import json
import os
import subprocess
import sys

import pytest
import tiktoken
from hypothesis import given
from hypothesis import strategies as st

from mostrador import InputError
from mostrador.counting import tokenizers
from mostrador.counting.tokenizers import BUILT_IN, get_tokenizer, huggingface, openai
from mostrador.counting.tokenizers.cutting import cut
from mostrador.views.token_study import samples

TEXT = "  " + "\n".join(samples().values()) + " 👩‍👩‍👧 e\u0301 ﬁn 🧁🧁 <|endoftext|> \t\r\n "


@pytest.mark.parametrize("name", BUILT_IN)
@given(st.text())
def test_ids_equal_plain_tiktoken_and_the_pieces_join_back(name, text):
    ids = tiktoken.get_encoding(name).encode(text, disallowed_special=())
    pieces = list(cut(text, get_tokenizer(name)))
    assert "".join(piece.text for piece in pieces) == text
    assert [token for piece in pieces for token in piece.ids] == ids


def reference(name):
    if name in BUILT_IN:
        return tiktoken.get_encoding(name).encode(TEXT, disallowed_special=())
    if name.startswith("llama"):
        return (
            pytest.importorskip(f"llama_models.{name}.tokenizer")
            .Tokenizer.get_instance()
            .encode(TEXT, bos=False, eos=False)
        )
    if name == "tekken":
        mistral = pytest.importorskip("mistral_common.tokens.tokenizers.mistral")
        return mistral.MistralTokenizer.v3(is_tekken=True).instruct_tokenizer.tokenizer.encode(TEXT, False, False)
    try:
        path = pytest.importorskip("huggingface_hub").hf_hub_download(name, "tokenizer.json")
    except Exception:
        pytest.skip(f"{name} cannot be downloaded")
    library = pytest.importorskip("tokenizers").Tokenizer.from_file(path).compile()
    return list(library.encode(TEXT, add_special_tokens=False, encode_special_tokens=True).ids)


@pytest.mark.parametrize("name", [*BUILT_IN, "llama3", "llama4", "tekken", *huggingface.HUB_NAMES])
def test_every_family_equals_its_library_and_keeps_characters_whole(name):
    expected = reference(name)
    pieces = list(cut(TEXT, get_tokenizer(name)))
    assert [token for piece in pieces for token in piece.ids] == expected
    assert "".join(piece.text for piece in pieces) == TEXT
    assert all(any(whole in piece.text for piece in pieces) for whole in ("👩‍👩‍👧", "e\u0301", "ज़"))
    assert max(len(piece.text) for piece in pieces) < 25


def test_a_local_file_goes_by_its_folder_and_an_unlisted_name_is_never_loaded(tmp_path, monkeypatch):
    pytest.importorskip("tokenizers")
    file = tmp_path / "tiny" / "tokenizer.json"
    file.parent.mkdir()
    model = {"type": "WordLevel", "vocab": {"?": 0, "hola": 1, "mundo": 2}, "unk_token": "?"}
    file.write_text(
        json.dumps({"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "WhitespaceSplit"}, "model": model})
    )
    monkeypatch.setenv("MOSTRADOR_TOKENIZERS", str(file))
    assert list(cut("hola  gran mundo", get_tokenizer("local/tiny"))) == [
        ("hola", (1,)),
        ("  gran", (0,)),
        (" mundo", (2,)),
    ]
    monkeypatch.setattr(huggingface, "load", lambda name: pytest.fail("an unlisted name was loaded"))
    for name in ("someone/else", str(file)):
        with pytest.raises(InputError, match="There is no tokenizer"):
            get_tokenizer(name)


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(tokenizers, "_installed", lambda module: module == "tiktoken")
    monkeypatch.setattr(tokenizers, "_loaded", {})
    assert tokenizers.available() == list(BUILT_IN)
    with pytest.raises(InputError, match=r'pip install ".\[llama\]"'):
        get_tokenizer("llama3")


def test_a_table_that_differs_from_the_pinned_hash_is_refused():
    with pytest.raises(InputError, match="damaged"):
        openai.read_table("r50k_base", "0" * 64)


def test_a_million_spaces_give_a_message():
    with pytest.raises(InputError, match="Remove that run"):
        get_tokenizer("o200k_base").count(" " * 1_000_000 + "x")


def test_the_engine_loads_with_no_network_no_streamlit_and_no_slow_library(tmp_path):
    script = """
import socket, sys
def refuse(*_): raise SystemExit("the network was used")
socket.getaddrinfo = socket.socket.connect = refuse
import mostrador.cli
from mostrador.counting.tokenizers import *
print([get_tokenizer(name).count("<|endoftext|>") for name in BUILT_IN], len(available()) > 3)
slow = {"streamlit", "genai_prices", "llama_models", "mistral_common", "tokenizers", "pptx", "pandas"}
print(slow & set(sys.modules))
"""
    environment = os.environ | {"TIKTOKEN_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert done.stdout == "[7, 7, 7, 7] True\nset()\n", done.stderr
