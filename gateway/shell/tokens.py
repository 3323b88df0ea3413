"""Splits shell text into words and operators with tree-sitter-bash.

The grammar knows where quotes, substitutions and comments end, and that is what is taken from it. Its grouping
is not used: it hangs redirections on the wrong command and can run two lines into one. It is shown a copy of the
text with one byte for each character, in which what it misreads is replaced by plain letters. Offsets are
therefore those of the text, and values always come from the text itself.
"""

import re
import threading
from bisect import bisect_left
from collections.abc import Iterator

import tree_sitter
import tree_sitter_bash

from gateway.shell.heredocs import Heredoc, find_heredocs
from gateway.shell.limits import Allowance, TooLarge

WORD = "word"
# A test, a sum or an array: it holds operators and spaces, but runs nothing except through substitutions.
EXPRESSION = "expression"
REDIRECTIONS = frozenset(("<", ">", ">>", ">|", "&>", "&>>", "<&", ">&", "<&-", ">&-"))
_OPERATORS = REDIRECTIONS | {"|", "|&", "&&", "||", "&", ";", ";;", ";&", ";;&", "(", ")"}
_BRACKETED = frozenset(("command_substitution", "process_substitution", "arithmetic_expansion", "expansion"))
_WORDS = _BRACKETED | {"word", "command_name", "string", "raw_string", "concatenation", "brace_expression"}
_MAY_BE_EXPRESSION = frozenset(("test_command", "array", "compound_statement", "c_style_for_statement"))

_CONTROLS = bytes([*range(9), *range(11, 32), 127])
_AS_LETTERS = bytes.maketrans(_CONTROLS, b"_" * len(_CONTROLS))
_MISREAD = re.compile(
    rb"""(?=[\\$\[\]{}<=`#*?])(?:
      \\[^'\n]                                     # escapes
    | \$\{[^{}'"`$()\\\n;&|<>]*+\}                 # plain expansions
    | \$(?![({'])[@*#?$!-]?
    | (?P<parameter> \$\{[\#!]?\w++[\#%/^,\[]++ )  # the operators of the others
    | (?<=['"])[*?]++ | [*?](?=['"])               # wildcards next to quotes
    | `[^`'"\\\n#()]*+`                            # plain backquotes
    | (?<=[^\[\s;&|(!])\[+ | \[(?!\[\s)(?<!\[\[)   # brackets, except those of [[ ]]
    | (?<![\]\s)])\]+ | \](?!\])(?<!\]\])
    | \{[^\s{}'"`$()\\;&|<>]*+\}                   # brace expansions
    | (?<=[^\s;&|()])\#                            # a hash within a word
    | (?<=\w)=(?=[\w$"'`])                         # assignments, which it does not let a redirection follow
    | (?P<operator> <<[<-]? | <> | (?<=\s)==(?=\s) | \\\n(?=\s{0,99}+\Z) )
    )""",
    re.VERBOSE,
)
_SIMPLER_OPERATORS = {
    b"<<": b"< ",
    b"<<-": b"<  ",
    b"<<<": b"<  ",
    b"<>": b">>",
    b"==": b"!=",
    b"\\\n": b"  ",
}
_BRACKET_OR_QUOTED = re.compile(r"""[(){}]|\\.|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+\"""", re.DOTALL)
# Longer texts are parsed under a deadline, since recovery from errors can take quadratic time.
_SHORT = 2048
_CHUNK = 1 << 16
_ROUNDS = 6
# Runs of text and punctuation, quoted or not. This bounds the memory of the tree.
_MAX_PIECES = 200_000
_SPACE = ord(" ")
# The grammar's memory grows with the square of a pipeline's length, so past this many it is shown `;` instead.
_MAX_PIPES = 256
_REPLACED_OPERATOR = re.compile(r"<<[<-]?|\|&?")
_PIPE = re.compile(rb"(?<![|>])\|(?!\|)&?")

_LANGUAGE = tree_sitter.Language(tree_sitter_bash.language())

Token = tuple[str, int, int]


class _Parsers(threading.local):
    def __init__(self) -> None:
        self.parser = tree_sitter.Parser(_LANGUAGE)


_parsers = _Parsers()


class Tokens:
    """`tokens` are (kind, start, end), where an operator is its own kind and a line break is `;`."""

    def __init__(self, text: str, allowance: Allowance) -> None:
        allowance.spend(characters=len(text))
        self.text = text
        self.heredocs: dict[int, Heredoc] = {}
        self.tokens: list[Token] = []
        self.blanks: list[tuple[int, int, str]] = []
        self.is_valid = True
        self._allowance = allowance
        self._seen = b""
        self._root = self._parse_around_heredocs() if "<<" in text else self._parse()
        self._bodies = sorted(self.heredocs.values())
        self.is_valid &= not self._root.has_error
        self._split()

    def closing(self, start: int) -> int | None:
        """The end of the `$(`, `<(` or `${` that opens here."""
        node = self._root.named_descendant_for_byte_range(start, start + 2)
        if node and node.type in _BRACKETED and not self._seen[node.start_byte : start].strip():
            return node.end_byte
        # The grammar does not look into here-documents or patterns.
        opener, depth = self.text[start + 1], 0
        for match in _BRACKET_OR_QUOTED.finditer(self.text, start):
            depth += (match[0] == opener) - (match[0] == (")" if opener == "(" else "}"))
            if not depth:
                return match.end()
        return None

    def _parse_around_heredocs(self) -> tree_sitter.Node:
        settled: dict[int, bool] = {}
        for _ in range(_ROUNDS):
            guessed = find_heredocs(self.text, settled, self._allowance)
            self.heredocs = {offset: heredoc for offset, heredoc in guessed.items() if heredoc}
            root = self._parse()
            settled = {offset: self._is_redirection(root, offset) for offset in guessed}
            if all(settled[offset] == (offset in self.heredocs) for offset in guessed):
                return root
        self.is_valid = False
        return root

    def _is_redirection(self, root: tree_sitter.Node, offset: int) -> bool:
        self._allowance.check_time()
        node = root.named_descendant_for_byte_range(offset, offset + 1)
        return node is not None and node.type in ("file_redirect", "ERROR") and self._seen[offset] == ord("<")

    def _parse(self) -> tree_sitter.Node:
        seen = self.text.encode("ascii", "replace").replace(b"\r\n", b" \n").translate(_AS_LETTERS)
        if self.heredocs:
            blanked = bytearray(seen)
            for heredoc in self.heredocs.values():
                blanked[heredoc.start : heredoc.closed] = b" " * (heredoc.closed - heredoc.start)
            seen = bytes(blanked)
        if len(seen) > _SHORT and sum(map(seen.count, b";&|<>()$`\\[]{}#'\"")) + len(seen.split()) > _MAX_PIECES:
            raise TooLarge("the command is too large to read")
        if seen.count(b"|") > _MAX_PIPES:
            seen = _PIPE.sub(lambda pipe: b";".ljust(len(pipe[0])), seen)
        self._seen = seen = _MISREAD.sub(_simpler, seen)
        if len(seen) <= _SHORT:
            return _parsers.parser.parse(seen).root_node
        try:
            tree = tree_sitter.Parser(_LANGUAGE).parse(
                lambda offset, _: seen[offset : offset + _CHUNK], progress_callback=lambda *_: self._allowance.is_late()
            )
        except ValueError:
            raise TooLarge("the command took too long to read") from None
        return tree.root_node

    def _leaves(self) -> Iterator[Token]:
        pending = self._root.children[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _WORDS:
                yield WORD, *node.byte_range
            elif kind in _OPERATORS:
                yield self._operator(kind, *node.byte_range)
            elif kind in _MAY_BE_EXPRESSION and (parts := self._expression(node)):
                yield EXPRESSION, *parts
                if kind == "c_style_for_statement":
                    pending += [child for child in node.children[::-1] if child.start_byte >= parts[1]]
            elif node.child_count:
                pending += node.children[::-1]
            else:
                yield "#" if kind == "comment" else WORD, *node.byte_range

    def _operator(self, kind: str, start: int, end: int) -> Token:
        """As it is written, where the grammar was shown a simpler one."""
        if kind in ("<", ";") and (written := _REPLACED_OPERATOR.match(self.text, start)):
            return "|" if kind == ";" else kind, start, written.end()
        return kind, start, end

    def _expression(self, node: tree_sitter.Node) -> tuple[int, int] | None:
        if node.has_error:
            return None
        if node.type == "c_style_for_statement":
            return node.start_byte, next(child.end_byte for child in node.children if child.type == "))")
        is_expression = node.type == "array" or self._seen.startswith((b"[[", b"(("), node.start_byte)
        return (node.start_byte, node.end_byte) if is_expression else None

    def _split(self) -> None:
        tokens, seen = self.tokens, self._seen
        token_end = read = 0
        between = b""
        for kind, start, end in self._leaves():
            while start < end and seen[start] <= _SPACE:  # The grammar counts some white space into a token.
                start += 1
            if start == end:
                continue
            if (
                start == token_end + 1 and seen[token_end] == _SPACE and kind != "#" and tokens
            ):  # By far the usual case.
                tokens.append((kind, start, end))
                token_end = read = end
                continue
            between += seen[read:start].replace(b"\\\n", b"")
            read = end
            after_word = not between and bool(tokens) and tokens[-1][0] in (WORD, EXPRESSION)
            if kind == "#":
                self.is_valid &= not after_word and not between.strip()
                between = b"\n" if b"\n" in between else between[:1]
                continue
            if after_word and kind in (WORD, EXPRESSION):
                joined, start, _ = tokens.pop()
                kind = kind if joined == WORD else joined
            elif between != b" " or start - token_end > 1:
                self._note_space(token_end, start, between)
            tokens.append((kind, start, end))
            token_end, between = end, b""
        if token_end < len(seen):
            self._note_space(token_end, len(seen), between + seen[read:].replace(b"\\\n", b""))

    def _note_space(self, start: int, end: int, between: bytes) -> None:
        self.is_valid &= not between.strip()
        separator = "\n" if b"\n" in between else " " if between else ""
        if separator == "\n":
            self.tokens.append((";", start, start))
        for index in range(bisect_left(self._bodies, (start,)), len(self._bodies)):
            heredoc = self._bodies[index]
            if heredoc.start > end:
                break
            self.blanks.append((start, heredoc.start, "\n"))
            start = heredoc.closed
        if end - start > len(separator):
            self.blanks.append((start, end, separator))


def _simpler(match: re.Match[bytes]) -> bytes:
    if match.lastgroup == "parameter":
        return b"${" + b"_" * (len(match[0]) - 3) + b"-"
    return _SIMPLER_OPERATORS[match[0]] if match.lastgroup else b"_" * len(match[0])
