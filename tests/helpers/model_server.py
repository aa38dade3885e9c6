"""A scripted model on loopback, which speaks each protocol and refuses what the vendors refuse.

    with ModelServer("anthropic") as server:
        sandbox.write("codex.toml", server.config)
        server.script("Hello", Turn(calls=[("search", {"text": "auth"})]), Failure(500))

A script item is text, a `Turn`, a `Failure`, or a function from the request's body to one of them.
Leaving the block fails if any request broke the protocol or found the script empty.
"""

import hashlib
import json
import re
import select
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, pairwise

PROVIDERS = ("anthropic", "openai")
PROTOCOLS = (*PROVIDERS, "responses")
_PATHS = {
    "anthropic": "/v1/messages",
    "openai": "/v1/chat/completions",
    "responses": "/v1/responses",
}


@dataclass
class Turn:
    text: str = ""
    calls: list = field(default_factory=list)
    """(name, arguments) pairs. Arguments given as text are sent as they are."""
    thinking: str = ""
    too_long: bool = False
    broken_off: bool = False
    hangs: bool = False
    """Sends its thinking and text, and then nothing until the client leaves."""


@dataclass
class Failure:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)


class ModelServer:
    """`like` adds the Chat Completions rules of "openai", "gemini", "deepseek" or "ollama"."""

    def __init__(self, protocol="openai", like=None):
        self.protocol, self.like = protocol, like
        self.provider = provider = "anthropic" if protocol == "anthropic" else "openai"
        self.hanging, self.left = threading.Event(), threading.Event()
        self.requests, self.headers, self.violations = [], [], []
        self.default = None
        """Answers once the script is used up."""
        self._script, self._ids = deque(), count(1)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.url += "/v1" if provider == "openai" else ""

    @property
    def config(self):
        table = f'[model]\nprovider = "{self.provider}"\nname = "test"\nbase_url = "{self.url}"\n'
        return table + 'api = "responses"\n' * (self.protocol == "responses")

    def script(self, *items):
        self._script.extend(items)

    def texts(self, request=-1):
        """The text of a request's messages and tool results in order, without the system's."""
        if items := self.requests[request].get("input"):
            texts = (item.get("output") or item.get("content") for item in items)
            return [text if isinstance(text, str) else text[0]["text"] for text in texts if text]
        found = []
        for message in self.requests[request]["messages"]:
            content = message["content"] if message["role"] != "system" else None
            if isinstance(content, list):
                found += [block.get("text") or block.get("content") for block in content]
            else:
                found.append(content)
        return list(filter(None, found))

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        assert not self.violations, self.violations

    def answer(self, path, headers, body):
        self.requests.append(body)
        self.headers.append({name.lower(): value for name, value in headers.items()})
        try:
            _need(path == _PATHS[self.protocol], f"no such path: {path}")
            _need(body["model"] and body["stream"] is True, "a model and a stream")
            _RULES[self.protocol][0](body)
            _check_vendor(self.like, body)
            _need(self._script or self.default is not None, "the script has no more turns")
        except (ValueError, KeyError, TypeError, IndexError) as error:
            self.violations.append(repr(error))
            return Failure(400, repr(error))
        item = self._script.popleft() if self._script else self.default
        item = item(body) if callable(item) else item
        return Turn(item) if isinstance(item, str) else item

    def events(self, turn, body):
        calls = [
            (
                f"call_{next(self._ids)}",
                name,
                given if isinstance(given, str) else json.dumps(given),
            )
            for name, given in turn.calls
        ]
        if self.protocol == "openai":
            return _openai_events(turn, calls, body, self.like)
        return _RULES[self.protocol][1](turn, calls, body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        item = model.answer(self.path, self.headers, body)
        if isinstance(item, Failure):
            self._start(item.status, "application/json", {"retry-after-ms": "1", **item.headers})
            error = {"type": "invalid_request_error", "message": item.message}
            self.wfile.write(json.dumps({"type": "error", "error": error}).encode())
            return
        self._start(200, "text/event-stream", {})
        try:
            for event in model.events(item, body):
                self.wfile.write(event.encode())
            if item.hangs:
                model.hanging.set()
                if select.select([self.connection], [], [], 60)[0]:
                    model.left.set()
        except ConnectionError:
            pass  # The client stopped listening.

    def _start(self, status, kind, headers):
        self.send_response(status)
        for name, value in {"content-type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def _need(condition, rule):
    if not condition:
        raise ValueError(rule)


def _check_tools(names, schemas):
    _need(len(set(names)) == len(names), "tool names are unique")
    _need(all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name) for name in names), "tool name pattern")
    _need(all(schema["type"] == "object" for schema in schemas), "a tool takes an object")


def _signature(thinking, body, earlier):
    signed = [thinking, body.get("system"), body.get("tools"), earlier]
    return hashlib.sha256(json.dumps(signed, sort_keys=True).encode()).hexdigest()


def _check_vendor(like, body):
    own = [message for message in body.get("messages", []) if message["role"] == "assistant"]
    if like == "openai" and body.get("tools"):
        rule = "To use function tools, use /v1/responses or set reasoning_effort to 'none'"
        _need(body.get("reasoning_effort") == "none", rule)
    if like == "deepseek" and body.get("tools"):
        _need(all("reasoning_content" in each for each in own), "reasoning_content comes back")
    for first in (each["tool_calls"][0] for each in own if "tool_calls" in each):
        wanted = _thought(first["id"]) if like == "gemini" else None
        _need(first.get("extra_content") == wanted, "a thought_signature comes back to its maker")


def _thought(call_id):
    return {"google": {"thought_signature": f"signed:{call_id}"}}


def _check_responses(body):
    tools, items = body.get("tools", []), body["input"]
    _check_tools([tool["name"] for tool in tools], [tool["parameters"] for tool in tools])
    _need(not {"messages", "max_tokens", "reasoning_effort"} & body.keys(), "unknown parameter")
    _need(body["store"] is False, "nothing is left with the vendor")
    waiting, seen = set(), set()
    for item in items:
        kind = item.get("type")
        if kind == "reasoning":
            _need(item["encrypted_content"] == f"sealed:{item['id']}", "reasoning is unchanged")
            seen.add(item["id"])
        elif kind == "function_call_output":
            waiting.remove(item["call_id"])
        elif kind == "function_call":
            waiting.add(item["call_id"])
        else:
            _need(not waiting, "each tool call has one output")
        if kind != "reasoning" and (needed := item.get("id", "").partition("+")[2]):
            _need(needed in seen, "an item comes with its reasoning")
    _need(not waiting, "each tool call has one output")


def _check_anthropic(body):
    tools, messages = body.get("tools", []), body["messages"]
    _check_tools([tool["name"] for tool in tools], [tool["input_schema"] for tool in tools])
    roles = [message["role"] for message in messages]
    _need(body["max_tokens"] > 0, "max_tokens is required")
    _need(set(roles) <= {"user", "assistant"}, "unexpected role")
    _need(roles[0] == roles[-1] == "user", "the user speaks first and last")
    _need(all(one != other for one, other in pairwise(roles)), "roles alternate")
    waiting = []
    for index, message in enumerate(messages):
        blocks = message["content"]
        _need(blocks, "content is not empty")
        blocks = [{"type": "text", "text": blocks}] if isinstance(blocks, str) else blocks
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        _need(sorted(results) == sorted(waiting), "each tool_use has one tool_result next")
        _need(all(b["type"] == "tool_result" for b in blocks[: len(results)]), "results come first")
        for block in blocks:
            _need(block["type"] != "text" or block["text"].strip(), "text is not blank")
            _need(block["type"] != "tool_use" or isinstance(block["input"], dict), "input object")
            if block["type"] == "thinking":
                signature = _signature(block["thinking"], body, messages[:index])
                _need(block["signature"] == signature, "thinking is bound to what came before it")
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]


def _check_openai(body):
    _need(body.get("tools") != [], "tools is absent or not empty")
    tools, messages = [tool["function"] for tool in body.get("tools", [])], body["messages"]
    _check_tools([tool["name"] for tool in tools], [tool["parameters"] for tool in tools])
    roles = [message["role"] for message in messages]
    _need(set(roles[1:]) <= {"user", "assistant", "tool"}, "system comes only first")
    _need(roles[-1] in ("user", "tool"), "the request does not end on the assistant")
    _need(all(one != other or one == "tool" for one, other in pairwise(roles)), "roles alternate")
    waiting = set()
    for message in messages:
        if message["role"] == "tool":
            waiting.remove(message["tool_call_id"])
            continue
        _need(not waiting, "each tool call has one tool message")
        _need(message["content"] or message.get("tool_calls"), "content is not empty")
        for call in message.get("tool_calls", []):
            json.loads(call["function"]["arguments"])
            waiting.add(call["id"])
    _need(not waiting, "each tool call has one tool message")


def _pieces(text):
    size = max(7, len(text) // 20)
    return [text[start : start + size] for start in range(0, len(text), size)]


def _anthropic_events(turn, calls, body):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    blocks = []
    if turn.thinking:
        thought = {"type": "thinking_delta", "thinking": turn.thinking}
        signed = _signature(turn.thinking, body, body["messages"])
        signature = {"type": "signature_delta", "signature": signed}
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, [thought, signature]))
    if turn.text:
        deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(turn.text)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for call_id, name, given in calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _pieces(given)]
        blocks.append(({"type": "tool_use", "id": call_id, "name": name, "input": {}}, deltas))

    usage = {"input_tokens": 1, "output_tokens": 1}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "test"}
    yield event("message_start", message={**head, "content": [], "usage": usage})
    for index, (block, deltas) in enumerate(blocks):
        yield event("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    if not (turn.broken_off or turn.hangs):
        stop = "max_tokens" if turn.too_long else "tool_use" if calls else "end_turn"
        yield event("message_delta", delta={"stop_reason": stop}, usage=usage)
        yield event("message_stop")


def _openai_events(turn, calls, body, like):
    def chunk(stop=None, **delta):
        head = {"id": "chat_1", "object": "chat.completion.chunk", "created": 1, "model": "test"}
        choices = [{"index": 0, "delta": delta, "finish_reason": stop}]
        return f"data: {json.dumps({**head, 'choices': choices})}\n\n"

    yield chunk(role="assistant")
    for piece in _pieces(turn.thinking):
        yield chunk(reasoning_content=piece)
    for piece in _pieces(turn.text):
        yield chunk(content=piece)
    for index, (call_id, name, given) in enumerate(calls):
        start = {"index": index, "id": call_id, "type": "function", "function": {"name": name}}
        if like == "gemini" and index == 0:
            start["extra_content"] = _thought(call_id)
        yield chunk(tool_calls=[start])
        for piece in _pieces(given):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    if not (turn.broken_off or turn.hangs):
        yield chunk("length" if turn.too_long else "tool_calls" if calls else "stop")
        if like == "ollama" and body.get("stream_options", {}).get("include_usage"):
            usage = {"prompt_tokens": min(4096, len(json.dumps(body)) // 4)}
            yield f"data: {json.dumps({'choices': [], 'usage': usage})}\n\n"
        yield "data: [DONE]\n\n"


def _responses_events(turn, calls, body):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    thought = f"rs_{len(body['input'])}" if turn.thinking else ""
    if thought:
        item = {"type": "reasoning", "id": thought, "encrypted_content": f"sealed:{thought}"}
        summary = [{"type": "summary_text", "text": turn.thinking}]
        yield event("response.output_item.done", item={**item, "summary": summary})
    for piece in _pieces(turn.text):
        yield event("response.output_text.delta", delta=piece)
    if turn.text:
        content = [{"type": "output_text", "text": turn.text, "annotations": []}]
        item = {"type": "message", "id": f"msg+{thought}", "role": "assistant", "content": content}
        yield event("response.output_item.done", item=item)
    for call_id, name, given in calls:
        item = {"type": "function_call", "id": f"fc+{thought}", "call_id": call_id, "name": name}
        yield event("response.output_item.done", item={**item, "arguments": given})
    if turn.too_long:
        cut = {"incomplete_details": {"reason": "max_output_tokens"}}
        yield event("response.incomplete", response=cut)
    elif not (turn.broken_off or turn.hangs):
        yield event("response.completed", response={"status": "completed"})


_RULES = {
    "anthropic": (_check_anthropic, _anthropic_events),
    "openai": (_check_openai, _openai_events),
    "responses": (_check_responses, _responses_events),
}


def forget_real_models(monkeypatch, folder):
    """Keep the developer's own model, keys and approvals out of a test."""
    monkeypatch.setenv("CODEX_GRAPH_CONFIG", str(folder / "user-config"))
    monkeypatch.delenv("CODEX_GRAPH_MODEL", raising=False)
    for provider in PROVIDERS:
        for suffix in ("API_KEY", "BASE_URL"):
            monkeypatch.delenv(f"{provider.upper()}_{suffix}", raising=False)
