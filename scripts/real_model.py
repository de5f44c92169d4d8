"""Serves a small real model on loopback, asks all three products through the app, and prints the answers.

Usage: python -m scripts.real_model [HUGGING_FACE_NAME]
"""

import sys

from playwright.sync_api import expect

from components.adapter.parts import resolved
from scripts import harness

_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_PATIENCE_SECONDS = 900
_TRANSFORMERS = harness.ROOT / ".venv-model" / "bin" / "transformers"


def main(model: str = _MODEL) -> None:
    port = harness.free_port()
    serve = [str(_TRANSFORMERS), "serve", model, "--host=127.0.0.1", f"--port={port}", "--device=cpu"]
    with (
        harness.running(serve, port, "/health", patience=_PATIENCE_SECONDS) as endpoint,
        harness.app(
            MOSTRADOR_ENDPOINT=f"{endpoint.url}/v1", MOSTRADOR_MODEL=model, MOSTRADOR_TIMEOUT=str(_PATIENCE_SECONDS)
        ) as app,
        harness.chromium() as browser,
    ):
        page = harness.visit(browser, f"{app.url}/products?lang=en")
        page.get_by_role("tab", name="Real answers").click()
        page.get_by_role("button", name="Ask all three").click()
        answers = page.get_by_role("tabpanel").locator(resolved(":--column"))
        finished = answers.filter(has=page.get_by_text(f"{model} · ").or_(page.locator(resolved(":--alert"))))
        expect(finished).to_have_count(3, timeout=_PATIENCE_SECONDS * 1000)
        print(*answers.all_inner_texts(), sep="\n\n---\n\n")
        if answers.filter(has_text=f"{model} · ").count() < 3:
            sys.exit(f"Not every product got an answer. The model's server said:\n{endpoint.log.read_text()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
