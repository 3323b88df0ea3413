import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.shell import limits, only_reads, parse
from tests.gateway.shell.cases import commands


def runs(text):
    script = parse(text)
    assert script.gaps == []
    return [list(command.words) for command in script.commands if command.words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("a 'b c' \"d e\" f\\ g '' $'\\x41'", [["a", "b c", "d e", "f g", "", "A"]]),
        ("echo 日本語 é; b", [["echo", "日本語", "é"], ["b"]]),
        ("a\r\nb c\r\n", [["a"], ["b", "c"]]),
        ("a\r#; b", [["a\r#"], ["b"]]),
        ("r\0m \ud800", [["rm", "\ud800"]]),
        ("a > f b 2>&1 c", [["a", "b", "c"]]),
        ("a | b\nc | d | e\nf > g", [["a"], ["b"], ["c"], ["d"], ["e"], ["f"]]),
        ("a x{1,2{b,c}} '{3,4}' {}", [["a", "x1", "x2b", "x2c", "{3,4}", "{}"]]),
        ("x='1 2'; a $x \"$x\" '$x' $y", [["a", "1", "2", "1 2", "$x", "$y"]]),
        ("x=1; (x=2); x+=3; a $x", [["a", "13"]]),
        ("x=1 a $x; b $x", [["a", "$x"], ["b", "$x"]]),
        ("[ a == b ]", [["[", "a", "==", "b", "]"]]),
        ("case $x in a|b) c;; (d) e;; esac; f", [["c"], ["e"], ["f"]]),
        ("for ((i = 0; i < 3; i++)); do a; done", [["a"]]),
        ("a `b \\`c\\``", [["c"], ["b", "`c`"], ["a", "`b \\`c\\``"]]),
        ("sudo -u x nice a", [["a"], ["nice", "a"], ["sudo", "-u", "x", "nice", "a"]]),
        ("a |" * 300 + "b", [["a"]] * 300 + [["b"]]),
    ],
)
def test_what_would_run(text, expected):
    assert runs(text) == expected


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("cat <<E\nEx\n E\nE\nlast", ["Ex\n E"]),
        ("cat <<-E\n\tx\n\tE\nlast", ["\tx"]),
        ("cat << 'E F'\n$(x)\nE F\nlast", ["$(x)"]),
        ('cat <<E"O"F\nx\nEOF\nlast', ["x"]),
        ("cat <<A <<B; last\n1\nA\n2\nB", ["1", "2"]),
        ("<<E cat\n<<F\nE\nlast", ["<<F"]),
        ("cat <<E\r\nx\r\nE\r\nlast\r\n", ["x\r"]),
        ("last <<E\nnever closed", ["never closed"]),
        ("echo '<<E' # <<E\nE\nlast", []),
    ],
)
def test_here_documents_end_where_the_shell_ends_them(text, bodies):
    redirects = [redirect for command in parse(text).commands for redirect in command.redirects]
    assert [redirect.target for redirect in redirects] == bodies
    assert runs(text)[-1] == ["last"]


@given(st.lists(st.text(st.characters(min_codepoint=5), max_size=12), max_size=5), st.integers(0, 3))
def test_quoted_words_come_back_through_any_number_of_shells(words, shells):
    text = shlex.join(["program", *words])
    for _ in range(shells):
        text = shlex.join(["sh", "-c", text])
    assert runs(text)[0] == ["program", *words]


@pytest.mark.parametrize("text", ["a 'b", 'a "b', "a $(b", "a )", "if a; then b", "a >", "sh -c 'a \"'", "a\\\n#b; c"])
def test_broken_syntax_is_a_gap(text):
    script = parse(text)
    assert (script.gaps, script.too_large) == (["the command could not be parsed"], False)


@pytest.mark.parametrize(
    "text",
    [
        "ls " + "a" * limits.MAX_CHARACTERS,
        "ls " + "a " * limits.MAX_WORDS,
        "ls; " * (limits.MAX_COMMANDS + 1),
        "ls " + "{a,b}" * 40,
        "a=x; " + "a=$a$a; " * 60,
        "sudo " * 100 + "ls",
        "ls " + "$(ls " * 5000 + ")" * 5000,
        "( " * 5000 + "ls" + " )" * 5000,
        "ls " + "${a:-" * 5000 + "}" * 5000,
    ],
    ids=lambda text: text[:12],
)
def test_past_a_limit_is_a_gap(text):
    script = parse(text)
    assert script.too_large
    assert "too" in script.gaps[-1]
    assert not only_reads(script)


def test_a_large_file_in_a_here_document_is_within_the_limits():
    assert runs("cat > f <<'E'\n" + "a | (b) $(c) 'd\n" * 100_000 + "E\nlast") == [["cat"], ["last"]]


def test_threads_do_not_disturb_each_other():
    texts = commands("harmless")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(runs, texts)) == list(map(runs, texts))


@pytest.mark.parametrize("text", ["[[ $x =~ (a|b) ]] && ls", "true; [[ $x =~ a|b ]] && ls"])
def test_a_pattern_in_a_test_is_no_pipe(text):
    script = parse(text)
    assert (script.gaps, [command.name for command in script.commands][-2:]) == ([], ["test", "ls"])
