import subprocess
import sys

import pytest

from tests.redactors.personal.support import shown

SCRIPT = """
import sys
import requests  # Presidio imports it, and its urllib3 binds a loopback socket on import to look for IPv6.

def refuse(event, arguments):
    if event.startswith("socket."):
        raise SystemExit(event)

sys.addaudithook(refuse)
from redactors.personal import PersonalFinder, warm_up

assert len(PersonalFinder().find("Maria Lopez, kim@shop.io, +44 7400 123456, /home/kim")) == 4
assert "presidio_analyzer" not in sys.modules
warm_up()
assert "presidio_analyzer" in sys.modules
assert len(PersonalFinder().find("4111 1111 1111 1111, DE89370400440532013000")) == 2
try:
    warm_up("en_core_web_missing")
except ModuleNotFoundError as error:
    print(error)
"""


def test_presidio_loads_only_when_needed_and_never_uses_the_network():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=120, check=False)
    assert (done.stdout, done.stderr) == ("the spaCy model 'en_core_web_missing' is not installed\n", "")


def test_a_failing_recognizer_is_not_skipped(monkeypatch):
    def time_out(self, value):
        raise TimeoutError

    monkeypatch.setattr("presidio_analyzer.predefined_recognizers.CreditCardRecognizer.validate_result", time_out)
    with pytest.raises(TimeoutError):
        shown("4111 1111 1111 1111")


def test_a_named_model_adds_its_names(tmp_path):
    import spacy

    model = spacy.blank("en")
    model.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "table lamp"}])
    model.to_disk(tmp_path)
    assert shown("\ud800 see table lamp and Maria", spacy_model=str(tmp_path)) == "\ud800 see <name> and <name>"
