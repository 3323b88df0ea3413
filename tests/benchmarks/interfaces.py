"""`check`, `replay`, the proxy and MCP as users call them, at usual and at ten times usual size."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.benchmarks.calls import recorded_calls
from tests.standin import StandIn
from tests.support import API_KEY, ROOT, json_lines

USUAL_CALLS = 400
USUAL_STATE_CHARS = 750
REQUESTS = 200
TICKET = "Order 1042 for Maria Garcia (maria@corp.example) arrived damaged, and she would like a refund by Friday. "
QUESTION = {"type": "noul", "instructions": "Is it urgent?"}


def call_rows(recorded):
    call = recorded.call
    row = {"task": call.task, "cwd": call.cwd, "tool": call.tool, "input": call.input}
    return [{**row, "output": recorded.output, "is_error": recorded.is_error}]


def transcript_rows(recorded):
    call = recorded.call
    use = {"type": "toolCall", "id": "c", "name": call.tool, "arguments": call.input}
    messages = [
        {"role": "user", "content": call.task},
        {"role": "assistant", "content": [use]},
        {"role": "toolResult", "toolCallId": "c", "content": recorded.output, "isError": recorded.is_error},
    ]
    return [{"type": "session", "cwd": call.cwd}, *({"type": "message", "message": each} for each in messages)]


def time_files(command, home, calls):
    for name, options, rows in (("check", ["--json"], call_rows), ("replay", [], transcript_rows)):
        seconds = []
        for count in (USUAL_CALLS, USUAL_CALLS, 10 * USUAL_CALLS):
            path = home / "input.jsonl"
            path.write_text(json_lines(*(row for at in range(count) for row in rows(calls[at % len(calls)]))))
            started = time.perf_counter()
            subprocess.run([*command, name, path, *options], cwd=ROOT, env={}, capture_output=True, check=True)
            seconds.append(time.perf_counter() - started)
        print(f"{name:8}{seconds[1]:6.2f} s for {USUAL_CALLS} calls, {seconds[2]:.2f} s for ten times as many")


def states():
    return [(TICKET * 100)[:chars] for chars in (USUAL_STATE_CHARS, 10 * USUAL_STATE_CHARS)]


def report(name, times):
    usual, large = (statistics.median(each) * 1000 for each in times)
    print(f"{name:8}{usual:6.2f} ms a request of {USUAL_STATE_CHARS} characters, {large:.2f} ms at ten times that")


def post_times(url):
    def timed(client, state):
        started = time.perf_counter()
        body = {"model": "jev-latest", "state": state, "questions": {"q": QUESTION}}
        client.post(f"{url}/v1/systemone", json=body).raise_for_status()
        return time.perf_counter() - started

    with httpx.Client(headers={"authorization": f"Bearer {API_KEY}"}, trust_env=False) as client:
        return [[timed(client, state) for _ in range(REQUESTS)] for state in states()]


async def mcp_times(command):
    async def timed(client, state):
        started = time.perf_counter()
        result = await client.call_tool("jev_ask", {"state": state, "questions": [{"id": "q", **QUESTION}]})
        assert not result.is_error
        return time.perf_counter() - started

    server = StdioServerParameters(command=command[0], args=[*command[1:], "mcp"], env={"TYPESAFE_API_KEY": API_KEY})
    async with stdio_client(server) as streams, ClientSession(*streams) as client:
        await client.initialize()
        return [[await timed(client, state) for _ in range(REQUESTS)] for state in states()]


def main():
    calls = recorded_calls()
    with StandIn() as jev, tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "policy.yaml").write_text(f"jev: {{base_url: '{jev.url}'}}")
        command = [sys.executable, "-m", "gateway", "--home", folder]
        time_files(command, home, calls)
        report("direct", post_times(jev.url))
        with subprocess.Popen([*command, "serve", "--port", "0"], cwd=ROOT, stdout=subprocess.PIPE, text=True) as proxy:
            try:
                report("proxy", post_times(proxy.stdout.readline().strip().rpartition("=")[2]))
            finally:
                proxy.terminate()
        report("mcp", asyncio.run(mcp_times(command)))


if __name__ == "__main__":
    main()
