import pytest

from gateway.minimise.cuts import fit, fit_value
from gateway.minimise.failure import failure_excerpt
from redactors import Audience, Redactor

PROGRESS = "".join(f"compiling module {name}\n" for name in ("alpha", "beta", "gamma", "delta")) * 50


def excerpt(output, budget=400, **options):
    return failure_excerpt(lambda: Redactor().scan(output, Audience.JEV), output, budget, **options)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (f"{PROGRESS}ld: cannot find -lssl\n{PROGRESS}", "ld: cannot find -lssl…"),
        (
            'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    import yaml\n'
            "ModuleNotFoundError: No module named 'yaml'\n\nCommand exited with code 1",
            "ModuleNotFoundError: No module named 'yaml'…",
        ),
        (
            "".join(f"error: connection refused (try {n})\n" for n in range(500)),
            "error: connection refused (try 0) (×500)",
        ),
        ("\x1b[31merror\x1b[0m: disk is full\r\n", "error: disk is full"),
        ("warning: cannot find docs\nfatal: bad object", "…fatal: bad object"),
        (f"{PROGRESS}エラー: ファイルが見つかりません\n{PROGRESS}", "エラー: ファイルが見つかりません…"),
        (f"{PROGRESS}accès refusé", "compiling module delta (×50)\naccès refusé…"),
        (
            f"{PROGRESS}shop.errors.OutOfStock: sku 7\nDETAIL: the order already exists\n",
            "shop.errors.OutOfStock: sku 7\nDETAIL: the order already exists…",
        ),
        ("Command exited with code 1", ""),
        ("", ""),
    ],
    ids=lambda value: value[-24:],
)
def test_the_lines_that_explain_the_error(output, expected):
    assert excerpt(output).strip("…") == expected.strip("…")
    assert ("…" in excerpt(output)) == ("…" in expected)


def test_a_reading_command_gives_its_errors_and_no_file_content():
    output = "raise ValueError('cannot parse the ledger')\ncat: b.py: No such file or directory\n"
    assert excerpt(output, errors_only=True) == "cat: b.py: No such file or directory…"
    assert excerpt("private notes\n", errors_only=True) == ""


@pytest.mark.parametrize("budget", [0, 1, 5, 40, 400])
def test_the_budget_holds(budget):
    output = "".join(f"error {name}: {'why ' * 200}\n" * 3 for name in "abcdefgh")
    assert len(excerpt(output, budget)) <= budget


def test_a_cut_keeps_both_ends_and_never_splits_a_placeholder():
    assert fit("abcdefghijklmnop", 7) == "abcd…op"
    assert fit("to [EMAIL_1] and [EMAIL_2]", 12) == "to …"
    assert fit_value({"a": ["x" * 50]}, 13) == '{"a":["x…x"]}'
