"""A scripted model on loopback that speaks each client's API and keeps what it was sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

_ids = count(1)


def _chat_completions(call):
    delta = {"role": "assistant", "content": "done"}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        tool_call = {"index": 0, "id": f"call_{next(_ids)}", "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [tool_call]}
    choices = [{"delta": delta}, {"delta": {}, "finish_reason": "tool_calls" if call else "stop"}]
    chunks = [json.dumps({"id": "c", "choices": [{"index": 0, **choice}]}) for choice in choices]
    return "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"])


def _messages(call):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{next(_ids)}", "type": "message", "role": "assistant", "model": "m", "content": []}
    return _named_events(
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    )


def _responses(call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if call:
        namespace, _, name = call[0].rpartition("__")
        item = {"call_id": f"call_{next(_ids)}", "name": name, **({"namespace": namespace} if namespace else {})}
        if isinstance(call[1], str):
            item |= {"type": "custom_tool_call", "input": call[1]}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(call[1])}
    response = {"id": f"resp_{next(_ids)}"}
    return _named_events(
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    )


def _named_events(*events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


_APIS = {"/v1/chat/completions": _chat_completions, "/v1/messages": _messages, "/v1/responses": _responses}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        api = _APIS.get(self.path.partition("?")[0])
        if api is None:
            self.send_error(404)
            return
        # A request without tools is a side job, such as a title.
        reply = api(self.server.next_call() if body.get("tools") else None).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


class ScriptedModel(ThreadingHTTPServer):
    """A step of `script` is a (tool, arguments) pair to call, or None to end the turn."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = []
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def next_call(self):
        return self.script.pop(0) if self.script else None

    @property
    def received(self):
        """Everything that any request held."""
        return json.dumps(self.requests, ensure_ascii=False)

    @property
    def results(self):
        """The tool results of the conversation so far, each as JSON text."""
        last = next(request for request in reversed(self.requests) if request.get("tools"))
        found = []
        for message in last.get("messages") or last["input"]:
            if message.get("role") == "tool" or message.get("type", "").endswith("_call_output"):
                found.append(message)
            elif isinstance(message.get("content"), list):
                found += [block for block in message["content"] if block.get("type") == "tool_result"]
        return [json.dumps(result, ensure_ascii=False) for result in found]
