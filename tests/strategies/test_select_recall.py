import json
import subprocess
import sys

from scripts.harness import ROOT


def recall(file):
    return subprocess.run([sys.executable, ROOT / "benchmarks" / "recall.py", file], capture_output=True, text=True)


def test_the_ranking_finds_all_evidence_for_80_percent_of_locomo(public_data):
    *conversations, last = recall(public_data / "locomo" / "locomo5.json").stdout.splitlines()
    assert sum(int(line.split()[2]) for line in conversations) == 780
    assert json.loads(last)["2048"] >= 0.8


def test_a_question_counts_only_when_all_its_evidence_is_within_the_budget(tmp_path):
    texts = ["My ferret is called Bruno.", "Nice.", "rose " * 3000, "Oh.", *["More small talk about nothing."] * 900]
    lines = [{"speaker": "AB"[n % 2], "dia_id": f"D1:{n}", "text": text} for n, text in enumerate(texts)]
    questions = [
        {"question": "What is the ferret called?", "evidence": ["D1:0"], "category": 1},
        {"question": "The ferret and the rose?", "evidence": ["D1:0", "D1:2"], "category": 2},
        {"question": "Adversarial", "evidence": ["D1:2"], "category": 5},
        {"question": "Malformed", "evidence": ["D"], "category": 1},
    ]
    file = tmp_path / "talk.json"
    file.write_text(json.dumps([{"conversation": {"speaker_a": "A", "session_1": lines}, "qa": questions}]))
    assert json.loads(recall(file).stdout.splitlines()[-1]) == {"2048": 0.5, "4096": 1.0}

    file.write_text("[1]")
    assert "cannot be read in LoCoMo's format" in recall(file).stderr
