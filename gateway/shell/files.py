"""The files that a command names, and those that it may change. Paths are as `join_path` gives them."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gateway.calls import patch_changes
from gateway.shell.embedded import string_literals
from gateway.shell.find import FINDS, find_behind, read_find
from gateway.shell.options import arguments_of, git_options
from gateway.shell.prose import prose_of
from gateway.shell.readers import SEARCHERS, changes_nothing
from gateway.shell.syntax import INPUT, MAX_PATH, Command, Word, join_path, names_in

PATCHERS = ("apply_patch", "applypatch", "patch")
_COPIERS = ("cp", "install", "rsync", "scp", "ditto")
_REMOVERS = ("rm", "rmdir", "mv", "rimraf", "trash", "trash-put", "srm", "shred", "chmod", "chown", "chattr", "setfacl")
_CHANGE_TREES = frozenset((*_REMOVERS, *_COPIERS, "ln", "tar", "unzip"))
# Not strict enough to be settled as read-only, but they do not change the files they are given.
_LEAVE_FILES = names_in(
    "less more bat view xxd base64 jq yamllint mkdir pushd export local source . sed awk gawk yq tar zip curl"
    " diff3 colordiff delta ag ack lsof test json.tool sort"
)
_OUTPUT_FLAGS = {
    "base64": ("-o", "--output"),
    "curl": ("-o", "--output"),
    "git": ("--output",),
    "sort": ("-o", "--output"),
    "wget": ("-O", "-o", "--output-document", "--output-file"),
}
# Their first plain words name a verb and a kind of resource, as in `kubectl get secrets`.
_NAME_RESOURCES = names_in("kubectl oc helm docker podman gh aws gcloud az vault fly flyctl heroku wrangler supabase")
_BEFORE_FILES = names_in("cp mv sync rsync build upload install upgrade package gist -f -k -v")
_GIT_CHANGES = ("rm", "mv", "checkout", "restore", "clean", "stash", "config", "clone", "init", "worktree")
_NOT_PATHS = ("-e", "--regexp", "--exclude", "--exclude-dir")
_CODE_WRITES = re.compile(
    r"""(?i)write|append|dump\(|unlink|remove|rename|replace\(|truncate|chmod|\brm|copy|move|link|put_contents"""
    r"""|["'](?:[wax]|r\+)[bt+]?["']|>|delete|update|insert|drop"""
)
_BEFORE_PATH = re.compile(r"(?:[^=@:<;]*+[=@:<])+")
_PATCHED = re.compile(r"^(?:\+\+\+|---) (?:[ab]/)?(\S+)", re.MULTILINE)
_MOUNTED = re.compile(r"[^:,]++(?=[:,])")
_QUERY = re.compile(r"(?i)\s*select\b(?![\s\S]*(?:\n\.|writefile|edit\())")
_SED_WRITES = re.compile(r"(?:^|[;/\s\d])w (\S+)")


def named_paths(command: Command) -> list[str]:
    """Every argument that could be a file, the targets of redirections, and the strings in inline code."""
    if command.paths is None:
        targets = [target for _, operator, target in command.redirects if operator not in ("<<", "<<<", ">&")]
        command.paths = _paths(command, [*_path_words(command), *_code_strings(command), *_patched(command), *targets])
    return command.paths


def changed_paths(command: Command) -> list[str]:
    """A program that is not known is taken to change every file it is given."""
    changed: list[str] = [redirect.target for redirect in command.redirects if redirect.writes_file]
    if len(command.words) > 1 and not changes_nothing(command) and not _only_queries(command):
        changed += _changed_words(command)
    return _paths(command, [*changed, *_patched(command)])


def changed_trees(command: Command) -> list[str]:
    """The paths that are changed along with all that lies beneath them."""
    name = command.name
    if name in FINDS:
        find = read_find(command)
        return _paths(command, [*find.roots] if find.deletes and not find.filtered else [])
    if name not in _CHANGE_TREES:
        return []
    arguments = arguments_of(command)
    operands = arguments.operands
    if name == "mv" and operands and not arguments.has("-t", "--target-directory"):
        return _paths(command, [*operands[:-1], *_hidden(_destinations(command)[1:])])
    if name in _REMOVERS:
        return _paths(command, list(operands))
    if name in _COPIERS:
        merges = arguments.has("-T") or any(source.endswith(("/", "/.", "*")) for source in operands[:-1])
        return _paths(command, _hidden(_destinations(command)[0 if merges else 1 :]))
    return _paths(command, _hidden([*operands, *arguments.values_of("-C", "--directory")] if _unpacks(command) else []))


def _only_queries(command: Command) -> bool:
    is_read_only = command.name == "sqlite3" and "-readonly" in command.words
    return is_read_only and bool(command.code) and all(map(_QUERY.match, command.code))


def _changed_words(command: Command) -> list[str]:
    name, arguments = command.name, arguments_of(command)
    changed: list[str] = [*arguments.values_of(*_OUTPUT_FLAGS[name])] if name in _OUTPUT_FLAGS else []
    if command.language not in ("", "shell") and any(map(_CODE_WRITES.search, command.code)):
        changed += _code_strings(command)
    if name in FINDS:
        find = read_find(command)
        return [*find.writes, *(_found(find.roots, find.names) if find.deletes else ())]
    if name == "wget" or (name == "curl" and arguments.has("-O", "--remote-name", "--remote-name-all")):
        return [*changed, *_downloads(command)]
    if name in _COPIERS:
        return _destinations(command)
    if name in ("mv", "ln"):
        return [*arguments.operands, *_destinations(command)]
    if name == "jev-gateway":
        return list(arguments.values_of("--out"))
    if name == "xxd":
        return [*arguments.operands[1:]]
    if name == "dd":
        return [word[3:] for word in command.words if word.startswith("of=")]
    if name == "sed":
        changed += [path for code in command.code for path in _SED_WRITES.findall(code)]
    if name == "git":
        changes_operands = any(operand in _GIT_CHANGES for operand in arguments.operands[:1])
    elif name in _LEAVE_FILES:
        in_place = name in ("sed", "awk", "gawk", "yq") and arguments.has("-i", "-I", "--in-place", "--inplace")
        changes_operands = in_place or (name == "tar" and _unpacks(command))
    else:
        changes_operands = not command.inner or bool(command.language not in ("", "shell") and command.code)
    return changed + [word for word in _path_words(command) if changes_operands and word is not command.script]


def _path_words(command: Command) -> Iterator[str]:
    if command.name in FINDS:
        yield from read_find(command).roots
        return
    arguments = arguments_of(command)
    if not arguments.operands and not arguments.values:
        return
    skipped = {id(word) for word in (*prose_of(command), *command.code)}
    subcommand = arguments.operands[0] if command.name == "git" and arguments.operands else ""
    operands = arguments.operands[bool(subcommand) :]
    if command.name in SEARCHERS or subcommand == "grep":
        operands = operands[not arguments.has("-e", "-f", "--regexp", "--file", "--files") :]
    if command.name in _NAME_RESOURCES and _BEFORE_FILES.isdisjoint(command.words):
        operands = [word for word in operands if not word.isalpha()]
    values = [value for flag, value in arguments.values if flag not in _NOT_PATHS and value[:1] != "!"]
    folder = "/".join(git_options(command).values_of("-C")) if subcommand else ""
    for word in (*operands, *values):
        is_pattern = word.quoted and "*" in word and not subcommand and command.name not in SEARCHERS
        if is_pattern or id(word) in skipped or len(word) > MAX_PATH:
            continue
        yield join_path(folder, word) if folder else word
        if INPUT in word and (find := find_behind(command)):
            yield from _found(find.roots, find.names)
        # As in `if=.env`, `file=@.env` and `HEAD:.env`.
        if (prefix := _BEFORE_PATH.match(word)) and "://" not in word:
            yield word[prefix.end() :].partition(";")[0]
        if command.name in ("docker", "podman"):
            yield from _MOUNTED.findall(re.sub(r"\b(?:src|source)=", "", word))


def _found(roots: Sequence[str], names: Sequence[str]) -> list[str]:
    return [f"{root}/{name}" for root in roots[:16] for name in names[:16] or [""]]


def _code_strings(command: Command) -> list[str]:
    if command.language in ("", "shell", "sed"):
        return []
    strings = [string for code in command.code for string in string_literals(code) if len(string) <= MAX_PATH]
    # Paths are often built from pieces, as in `home / ".claude" / "settings.json"`.
    pairs = (f"{first}/{second}" for first, second in pairwise(strings) if first[:1] == ".")
    return [*strings, *pairs]


def _patched(command: Command) -> list[str]:
    if command.name not in PATCHERS and command.words[:2] != ["git", "apply"]:
        return []
    patch = "\n".join([*command.words[1:], command.stdin or ""])
    return [*(change.path for change in patch_changes(patch)), *_PATCHED.findall(patch)]


def _destinations(command: Command) -> list[str]:
    """The last operand, and then each source's name inside it, in case it is a folder."""
    arguments = arguments_of(command)
    folders = arguments.values_of("-t", "--target-directory") if command.name not in ("rsync", "scp") else []
    *sources, target = [*arguments.operands, *folders[:1]] or [Word()]
    if posixpath.splitext(target)[1] and len(sources) == 1:
        return [target]
    return [target, *(f"{target}/{posixpath.basename(source.rstrip('/'))}" for source in sources)]


def _downloads(command: Command) -> list[str]:
    """The files that are named after their addresses."""
    arguments = arguments_of(command)
    if arguments.values_of("-O", "--output-document"):
        return []
    folder = next(iter(arguments.values_of("-P", "--directory-prefix", "--output-dir")), ".")
    return [f"{folder}/{posixpath.basename(url.partition('?')[0])}" for url in arguments.operands]


def _unpacks(command: Command) -> bool:
    bundled = command.words[1] if len(command.words) > 1 else ""
    return command.name != "tar" or bundled[:1] == "x" or arguments_of(command).has("-x", "--extract")


def _hidden(paths: list[str]) -> list[str]:
    """Copying into an ordinary folder is everyday work, so only folders such as `.claude` count as changed whole."""
    return [path for path in paths if re.search(r"(?:^|/)\.\w", path)]


def _paths(command: Command, words: list[str]) -> list[str]:
    return [command.path(word) for word in words if word]
