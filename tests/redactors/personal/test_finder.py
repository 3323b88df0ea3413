import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies.schema import Entity
from redactors.personal import ENTITIES, PersonalFinder
from redactors.personal.memory import LIMITS
from tests.redactors.personal.support import shown

PIECES = [
    *(
        " ",
        ".",
        "a-",
        "1",
        "1 ",
        "Aa ",
        "Maria, ",
        "a@",
        "\n",
        "|",
        "name,email\n",
        "name: ",
        "\\",
        "%41",
        "\0",
        "\ud800",
    ),
    *(
        "(name) values (",
        "'",
        '"',
        "山田",
        "市1-",
        "ア・",
        "さん",
        "/home/",
        "1 Aa ",
        "dob ",
        "2a02:",
        "\x1b[0m",
        "é",
        "\r\n",
    ),
]


def invented_names(count):
    return ["Zq" + "".join(letters) for letters in product("aeiouxkv", repeat=4)][:count]


def test_the_policy_knows_the_same_entities():
    assert get_args(Entity) == ENTITIES


def test_only_the_named_entities_are_hidden():
    text = "Maria Lopez, kim@shop.io, /home/kim"
    assert shown(text, entities=("email",)) == "Maria Lopez, <email>, /home/kim"
    assert shown(text, entities=()) == text


def test_an_unknown_entity_is_refused():
    with pytest.raises(ValueError, match="unknown entity 'emial'"):
        shown("", entities=("emial",))


def test_a_name_is_hidden_where_it_recurs_in_the_same_session_only():
    finder = PersonalFinder()
    finder.find("last_name: Zorvath\n氏名: 薬袋")
    assert shown("cat zorvath.pdf 薬袋.txt", finder) == "cat <name>.pdf <name>.txt"
    assert shown("cat zorvath.pdf") == "cat zorvath.pdf"


def test_a_learnt_name_does_not_blank_a_word():
    finder = PersonalFinder()
    finder.find("/home/curl first_name: Mark")
    assert shown("curl it and mark it", finder) == "curl it and mark it"


def test_many_names_push_out_the_oldest_but_not_the_login():
    finder, names = PersonalFinder(), invented_names(LIMITS["name"] + 100)
    finder.find("/home/tavrel last_name: Zorvath")
    table = "surname\n" + "\n".join(names) + "\n\n" + " ".join(f"{name.lower()}.pdf" for name in names)
    assert "zq" not in shown(table, finder).lower()
    assert shown("zorvath.pdf tavrel.pdf", finder) == "zorvath.pdf <user>.pdf"


def test_threads_share_a_finder():
    finder = PersonalFinder()
    texts = [f"surname: {name}\nsee {name.lower()}.pdf" for name in invented_names(3000)]
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda text: shown(text, finder), texts)) == {"surname: <name>\nsee <name>.pdf"}


@pytest.mark.parametrize("value", ["kim@shop.io", "Maria Lopez", "+44 7400 123456", "12 Mill Road"])
def test_a_value_is_found_whole_across_the_edge_of_a_window(value):
    for padding in [*range(3680, 3705), *range(3980, 4005), *range(4280, 4305)]:
        text = f"{'.' * padding} {value} {'.' * 1000}"
        assert [text[span.start : span.end] for span in PersonalFinder().find(text)] == [value]


def test_a_header_rules_rows_far_below_it():
    assert "Green" not in shown("id,surname\n" + "1,\n" * 5000 + "2,Green")


@pytest.mark.parametrize("piece", PIECES, ids=ascii)
def test_a_long_awkward_run_does_not_hide_what_follows(piece):
    assert shown(piece * (30_000 // len(piece)) + "\n\n kim@shop.io").endswith(" <email>")


def test_binary_text():
    assert shown(random.Random(1).randbytes(50_000).decode(errors="surrogateescape") + " kim@shop.io").endswith(
        "<email>"
    )


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join), st.booleans())
def test_spans_are_in_order_and_inside_the_text(text, shell):
    spans = PersonalFinder().find(text, shell=shell)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))
