"""All local work for a call, beside stock detect-secrets and stock Presidio on the same fields."""

import json
import logging
import tempfile
import time
from pathlib import Path

import httpx

from gateway import Gateway
from gateway.payload.draft import texts_in
from gateway.recorded import run
from tests.benchmarks.calls import recorded_calls
from tests.standin import StandIn

ROUNDS = 7


def stock_scanner():
    """Both libraries with their default detectors, but with no model and nothing fetched."""
    import tldextract
    from detect_secrets.core.scan import scan_line
    from presidio_analyzer import RecognizerRegistry

    logging.getLogger("presidio-analyzer").setLevel(logging.ERROR)
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    registry = RecognizerRegistry()
    registry.load_predefined_recognizers(languages=["en"])
    recognizers = [recognizer for recognizer in registry.recognizers if "Spacy" not in recognizer.name]

    def scan(text):
        for line in text.splitlines():
            list(scan_line(line))
        for recognizer in recognizers:
            recognizer.analyze(text, recognizer.supported_entities, None)

    return scan


def stock_seconds(calls):
    from detect_secrets.settings import default_settings

    scan = stock_scanner()
    with default_settings():
        scan("warm up with jo@corp.example")
        started = time.perf_counter()
        for recorded in calls:
            for text in texts_in([recorded.call.task, list(recorded.call.input.values()), recorded.output]):
                scan(text)
        return time.perf_counter() - started


def our_seconds(calls, environ):
    """With a key, every request is recorded durably and answered from within this process."""
    with StandIn() as standin, tempfile.TemporaryDirectory() as home:
        transport = httpx.MockTransport(lambda sent: httpx.Response(200, json=standin.answer(json.loads(sent.content))))
        with Gateway(Path(home), transport=transport) as gateway:
            gateway.warm_up()
            run(gateway.session("warm-up", environ=environ), calls[-1])
            started = time.perf_counter()
            for recorded in calls:
                run(gateway.session(recorded.session, cwd=recorded.call.cwd, environ=environ), recorded)
            return time.perf_counter() - started


def main():
    calls = recorded_calls()
    rounds = [
        (stock_seconds(calls), our_seconds(calls, {}), our_seconds(calls, {"TYPESAFE_API_KEY": "benchmark"}))
        for _ in range(ROUNDS)
    ]
    stock, unkeyed, keyed = map(min, zip(*rounds, strict=True))
    print(f"{'stock detect-secrets and Presidio':52}{stock / len(calls) * 1000:7.2f} ms a call")
    for label, ours in (
        ("scope, rules, redaction, summaries and ledger", unkeyed),
        ("also recording each request durably, and its answer", keyed),
    ):
        print(f"{label:52}{ours / len(calls) * 1000:7.2f} ms a call, {stock / ours:.1f} times faster")


if __name__ == "__main__":
    main()
