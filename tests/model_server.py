"""An OpenAI-compatible server on loopback that answers, or fails in a chosen way."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789"


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.mode = "answer"
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def event(self, value):
        self.wfile.write(f"data: {json.dumps(value)}\n\n".encode())
        self.wfile.flush()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        mode = self.server.mode
        if mode == "silent":
            self.server.released.wait(10)
            return
        status = {"key": 401, "rate": 429, "context": 400, "missing": 404, "crash": 500}.get(mode, 200)
        self.send_response(status)
        self.end_headers()
        if status != 200:
            detail = "context_length_exceeded" if mode == "context" else f"Bad request with key {KEY}"
            self.wfile.write(json.dumps({"error": {"message": detail}}).encode())
            return
        self.wfile.write(b": keep-alive\n\n")
        self.event({"choices": [{"delta": {"content": "I read "}}]})
        if mode == "slow":
            self.server.released.wait(20)
        if mode == "garbage":
            self.wfile.write(b"data: {not json\n\n")
        if mode in ("cut", "garbage"):
            return
        text = f"{len(body['messages'])} messages about bullet points. <b>$1 and $2</b>"
        self.event({"choices": [{"delta": {"content": text}, "finish_reason": "stop"}]})
        self.event({"choices": [], "usage": {"prompt_tokens": 4321}})
        self.wfile.write(b"data: [DONE]\n\n")
