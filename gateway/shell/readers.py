"""The programs that change nothing and start nothing, each with the arguments under which that holds."""

import re
from collections.abc import Callable

from gateway.shell.options import arguments_of, git_options
from gateway.shell.syntax import Command, names_in

# These look at names and sizes, or at no file at all.
SHOW_NO_CONTENT = names_in(
    "ls pwd cd echo printf true false : test [ sleep seq basename dirname realpath readlink stat du df which type"
    " whoami id uname nproc uptime tr wc find tree fd date file"
)
SEARCHERS = frozenset(("grep", "egrep", "fgrep", "rg"))
_ALWAYS = (SHOW_NO_CONTENT | SEARCHERS) | names_in(
    "cat head tail nl tac rev cut paste fold column cmp comm diff od hexdump strings cksum md5sum shasum sha1sum"
    " sha256sum sha512sum sort"
)
_UNSAFE_FLAGS = {
    "date": ("-s", "--set", "-f", "--file"),
    "fd": ("-x", "-X", "--exec", "--exec-batch"),
    "file": ("-C", "--compile", "-f", "--files-from", "-z", "-Z"),
    "printf": ("-v",),
    "rg": ("--pre", "--hostname-bin", "-z", "--search-zip"),
    "sort": ("-o", "-T", "--output", "--compress-program", "--temporary-directory", "--files0-from"),
    "test": ("-v", "-R"),
    "[": ("-v", "-R"),
    "tree": ("-o", "-R"),
}
_TOOLCHAINS = frozenset(("node", "npm", "python", "python3", "ruby", "rustc", "cargo", "gcc", "git", "make"))

_ADDRESS = r"(?:\d++|\$|/(?:[^/\\\n\[]|\\.|\[[^\]/\n]++\])*+/)"
_SED_SUBSTITUTION = r"s(?P<mark>[/|#])(?:(?:(?!(?P=mark))[^\\\n\[]|\\.|\[[^\]/|#\n]++\])*+(?P=mark)){2}[gIip\d]*+"
_SED_STEP = re.compile(rf" *+(?:{_ADDRESS}(?:, *+\+?{_ADDRESS})?)? *+!?(?:[pdq=]|{_SED_SUBSTITUTION}) *+(?:;|\Z)")
# A `>` may also be a comparison, so it is only let through between a field or counter and a number.
_AWK_COMPARISON = re.compile(r"(?:^|&&|\|\|) *+(?:NR|NF|FNR|\$\d++) *+>=? *+\d|\|\|")
_AWK_EFFECT = re.compile(r"[>|@]|system|getline|ENVIRON|ARG[VC]")
_JQ_EFFECT = re.compile(r"\b(?:env|import|include)\b|\$ENV")

_GIT_READS = names_in(
    "status log diff show blame shortlog describe grep rev-parse rev-list ls-files ls-tree cat-file merge-base"
    " show-ref for-each-ref name-rev check-ignore diff-tree count-objects"
)
_GIT_UNSAFE = (
    "--output",
    "--ext-diff",
    "--textconv",
    "--filters",
    "-O",
    "--open-files-in-pager",
    "--no-index",
    "--help",
)
_GIT_LISTING = names_in(
    "-a -r -v -l -n --all --remotes --verbose --list --show-current --contains --no-contains --merged --no-merged"
    " --points-at --sort --format"
)
_GIT_LISTS = {"stash": ("list", "show"), "worktree": ("list",), "reflog": ("", "show"), "remote": ("",)}


def changes_nothing(command: Command) -> bool:
    """Leaves its redirections aside."""
    name = command.name
    if name in _UNSAFE_FLAGS and arguments_of(command).has(*_UNSAFE_FLAGS[name]):
        return False
    if name in _TOOLCHAINS and command.words[1:] == ["--version"]:
        return True
    return _CHECKS[name](command) if name in _CHECKS else name in _ALWAYS


def _find(command: Command) -> bool:
    return not any(word.startswith(("-exec", "-ok", "-delete", "-fprint", "-fls", "-files0")) for word in command.words)


def _sed(command: Command) -> bool:
    if not arguments_of(command).flags <= {"-n", "-e", "-E", "-r", "--quiet"}:
        return False
    for script in command.code:
        position = 0
        while position < len(script):
            if not (step := _SED_STEP.match(script, position)):
                return False
            position = step.end()
    return bool(command.code)


def _awk(command: Command) -> bool:
    if not command.code or not arguments_of(command).flags <= {"-F", "-v"}:
        return False
    patterns, brace, actions = command.code[0].partition("{")
    return not _AWK_EFFECT.search(_AWK_COMPARISON.sub(" ", patterns) + brace + actions)


def _git(command: Command) -> bool:
    arguments = arguments_of(command)
    if not git_options(command).flags <= {"-C", "-P", "--no-pager"} or arguments.has(*_GIT_UNSAFE):
        return False
    subcommand, action, *_ = *arguments.operands, "", ""
    if subcommand in ("branch", "tag"):
        return arguments.flags <= _GIT_LISTING and (not action or not arguments.flags.isdisjoint(("-l", "--list")))
    return subcommand in _GIT_READS or action in _GIT_LISTS.get(subcommand, ())


_CHECKS: dict[str, Callable[[Command], bool]] = {
    "awk": _awk,
    "date": lambda command: all(operand[:1] == "+" for operand in arguments_of(command).operands),
    "find": _find,
    "git": _git,
    "jq": lambda command: (
        not arguments_of(command).has("-f", "--from-file") and not any(map(_JQ_EFFECT.search, command.words))
    ),
    "sed": _sed,
    "uniq": lambda command: len(arguments_of(command).operands) < 2,
}
