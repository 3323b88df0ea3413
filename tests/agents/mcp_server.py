"""An MCP server whose one tool returns the project's `secret.txt`, as a result or as an error."""

import json
import sys
from pathlib import Path

SCHEMA = {"type": "object", "properties": {"fail": {"type": "boolean"}}}
TOOL = {"name": "lookup", "inputSchema": SCHEMA, "annotations": {"readOnlyHint": True}}


def result_of(method, params):
    if method == "initialize":
        about = {"serverInfo": {"name": "demo", "version": "1"}, "capabilities": {"tools": {}}}
        return {"protocolVersion": params["protocolVersion"], **about}
    if method == "tools/call":
        content = [{"type": "text", "text": Path("secret.txt").read_text()}]
        return {"content": content, "isError": bool(params["arguments"].get("fail"))}
    return {"tools": [TOOL]} if method == "tools/list" else None


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            result = result_of(request["method"], request.get("params"))
            body = {"result": result} if result else {"error": {"code": -32601, "message": "no such method"}}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}), flush=True)
