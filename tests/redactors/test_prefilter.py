import gc
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from redactors.prefilter import Prefilter
from redactors.secrets.scanner import CUES, Scanner, shared_scanner
from tests.redactors.test_properties import TEXTS, surroundings

PATTERNS = [(0, rb"key\d+"), (1, "鍵".encode())]
# Each cue as a look-behind matches wherever the cue ends, as Hyperscan reports it.
BEHIND = [regex.compile(b"(?<=%s)" % cue.encode()) for cue in CUES]


def without_hyperscan(text):
    data = text.encode(errors="surrogatepass")
    starts = [at for at, byte in enumerate(data) if byte & 0xC0 != 0x80]
    ends = {number: [match.end() for match in cue.finditer(data)] for number, cue in enumerate(BEHIND)}
    return {number: [sum(start < end for start in starts) for end in found] for number, found in ends.items() if found}


@given(surroundings, st.sampled_from(TEXTS), surroundings)
@settings(max_examples=150)
def test_the_prefilter_never_changes_a_result(before, text, after):
    text = before[:200] + text[:400] + after[:200]
    assert shared_scanner().find(text) == Scanner(without_hyperscan).find(text)


def test_offsets_count_characters():
    assert Prefilter(PATTERNS).hits("é\ud800🔑鍵 key12") == {0: [9, 10], 1: [4]}


def test_threads_can_scan_at_once():
    prefilter, text = Prefilter(PATTERNS), "some key7 " * 20_000
    with ThreadPoolExecutor(8) as pool:
        assert {len(hits[0]) for hits in pool.map(prefilter.hits, [text] * 16)} == {20_000}


def test_the_cache_spares_compiling(tmp_path, monkeypatch):
    Prefilter(PATTERNS, tmp_path / "cache")
    monkeypatch.delattr("hyperscan.Database")
    assert Prefilter(PATTERNS, tmp_path / "cache").hits("key1") == {0: [4]}


def test_other_patterns_replace_the_cached_ones(tmp_path):
    Prefilter(PATTERNS, tmp_path)
    assert Prefilter([(5, b"other")], tmp_path).hits("key1 other") == {5: [10]}
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:200], lambda data: data[:-9] + b"scribbled"])
def test_a_damaged_cache_is_rebuilt(tmp_path, damage):
    Prefilter(PATTERNS, tmp_path)
    [file] = tmp_path.iterdir()
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    assert Prefilter(PATTERNS, tmp_path).hits("key1") == {0: [4]}
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert Prefilter(PATTERNS, tmp_path / "file" / "cache").hits("key1") == {0: [4]}


def test_compiling_again_keeps_no_memory():
    def compile_once():
        Prefilter([(number, b"cue%d" % number) for number in range(2000)])
        gc.collect()
        return sys.getallocatedblocks()

    first = compile_once()
    assert compile_once() - first < 500
