"""The commands that another command starts: `sudo rm`, `xargs rm`, `find -exec rm`, `ssh host rm` and their kin."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import dropwhile

from gateway.shell import feeders
from gateway.shell.find import FINDS
from gateway.shell.git import started_by_git
from gateway.shell.options import arguments_of, split_arguments
from gateway.shell.syntax import Command, Started, Word, joined

_CONTAINER = (
    "-e -u -w -v -p -f -h -l -m --env --env-file --user --workdir --volume --publish --name --network --entrypoint"
    " --mount --platform --label --memory --cpus --gpus --add-host --restart"
)
_PACKAGES = "-p -w --from --with --python --spec --package --project --directory --extra --group --env-file --index"
# For each wrapper: the flags that take a value, and whether one operand comes before the command.
_TABLE = (
    ("sudo|doas|pkexec|run0", "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir", 0),
    ("env", "-u -C -S -P -a --unset --chdir --split-string --argv0", 0),
    ("command|builtin|nohup|setsid|busybox|toybox|noglob|nocorrect|unbuffer|chronic|coproc|fakeroot|rtk", "", 0),
    ("proxychains|proxychains4|torsocks|firejail|unshare|systemd-run|arch|winpty|xvfb-run|cross-env", "", 0),
    ("exec", "-a", 0),
    ("time", "-f -o --format --output", 0),
    ("nice|ionice|stdbuf|caffeinate", "-n -c -o -e -t -w --adjustment --class", 0),
    ("strace|ltrace|sshpass|dotenv|nsenter", "-e -o -p -s -f -t", 0),
    ("timeout|gtimeout", "-k -s --kill-after --signal", 1),
    ("chroot|taskset|chrt|flock|gosu|su-exec|setarch|direnv exec", "-w -E --timeout", 1),
    ("uvx|uv run|uv tool run|pipx run|npx|bunx|pnpx|npm exec|pnpm exec|pnpm dlx|yarn exec|yarn dlx", _PACKAGES, 0),
    ("poetry run|pipenv run|pdm run|hatch run|rye run|pixi run|bundle exec|asdf exec|op run|doppler run", "", 0),
    ("conda run|mamba run|micromamba run", "-n -p --name --prefix", 0),
    (
        "docker exec|docker run|docker compose exec|docker compose run|docker-compose exec|docker-compose run",
        _CONTAINER,
        1,
    ),
    ("podman exec|podman run|kubectl exec|oc exec", f"{_CONTAINER} -n -c --namespace --container", 1),
)
_WRAPPERS = {name: (tuple(valued.split()), skipped) for names, valued, skipped in _TABLE for name in names.split("|")}
_WITH_SUBCOMMANDS = frozenset(name.split()[0] for name in _WRAPPERS if " " in name)
_REMOTE = ("docker", "docker-compose", "podman", "kubectl", "oc")
_PYTHON_MODULE = re.compile(r"-[bBdEiIOPqsSuvx]*m")
ASSIGNMENT = re.compile(r"([A-Za-z_]\w*+)(?:\[[^\]]*+\])?(\+?)=")


def started_by(command: Command, variables: Mapping[str, Word]) -> Iterator[Started]:
    name, first = command.name, 1
    if name == "git":
        return map(Started, started_by_git(command, variables))
    if command.language == "python":
        return _python(command)
    if name in _SPECIAL:
        return _SPECIAL[name](command)
    while name in _WITH_SUBCOMMANDS and first < min(3, len(command.words)):
        longer = " ".join([name, *command.words[1 : first + 1]])
        if longer in _WRAPPERS:
            return _wrapped(command, longer, first + 1)
        first += 1
    if name in _WRAPPERS:
        return _wrapped(command, name, 1)
    # Such as `$SUDO rm`, where the variable is a wrapper or nothing.
    return iter([Started(command.words[1:])] if name[:1] == "$" and len(command.words) > 1 else ())


def _wrapped(command: Command, name: str, first: int) -> Iterator[Started]:
    valued, skipped = _WRAPPERS[name]
    arguments = split_arguments(command.words[first:], valued, leading=True)
    words = _after_first(arguments.operands) if skipped else arguments.operands
    remote = command.name in _REMOTE
    if name == "command" and arguments.has("-v", "-V"):
        return
    if name in ("kubectl exec", "oc exec") and "--" in words:
        words = words[words.index(Word("--")) :]
    words = words[words[:1] in (["--"], ["-"]) :]
    directory = next(iter(arguments.values_of("--chdir", "-C" if name == "env" else "-D")), None)
    if name == "env" and (text := arguments.values_of("-S", "--split-string")):
        yield Started(joined([*text, *words]), directory)
    elif name == "flock" and words[:1] in (["-c"], ["--command"]):
        yield Started(joined(words[1:]))
    elif words:
        yield Started(words, directory, remote)
    elif name in ("sudo", "doas") and arguments.has("-i", "-s", "--login", "--shell"):
        yield Started([Word("sh")])


def _ssh(command: Command) -> Iterator[Started]:
    valued = [flag for flag, _ in arguments_of(command).values]
    before = split_arguments(command.words[1:], valued, leading=True)
    after = split_arguments(_after_first(before.operands), valued, leading=True)
    if after.operands:
        yield Started(joined(after.operands), remote=True)
    elif before.operands and (command.fed or not arguments_of(command).has("-N", "-T", "-G", "-O", "-W")):
        yield Started([Word("sh")], remote=True)


def _after_first(words: list[Word]) -> list[Word]:
    return list(dropwhile(lambda word: word.is_alternative, words[1:]))


def _text_option(command: Command) -> Iterator[Started]:
    flags = ("-c", "--command", "--run")
    arguments = split_arguments(command.words[1:], flags)
    yield from map(Started, arguments.values_of(*flags))
    if not arguments.values and command.name == "su":
        yield Started([Word("sh")])
    elif not arguments.values and "--" in command.words:
        yield Started(command.words[command.words.index(Word("--")) + 1 :])


def _watch(command: Command) -> Iterator[Started]:
    yield Started(joined(split_arguments(command.words[1:], ("-n", "--interval"), leading=True).operands))


def _trap(command: Command) -> Iterator[Started]:
    yield from map(Started, arguments_of(command).operands[:1])


def _tmux(command: Command) -> Iterator[Started]:
    words = split_arguments(command.words[1:], ("-t", "-s", "-n", "-c", "-L", "-S")).operands
    if len(words) > 1 and words[0].startswith(("new", "send", "split", "run")):
        yield Started(joined([word for word in words[1:] if word not in ("Enter", "C-m")]))


def _python(command: Command) -> Iterator[Started]:
    for index, word in enumerate(command.words if command.script else ()):
        if module := _PYTHON_MODULE.match(word):
            attached = [word.after(module.end())] if module.end() < len(word) else []
            yield Started([*attached, *command.words[index + 1 :]])
        if module or word is command.script:
            return


_SPECIAL: dict[str, Callable[[Command], Iterator[Started]]] = {
    **dict.fromkeys(("su", "runuser", "sg", "script", "nix-shell", "mise", "aws-vault"), _text_option),
    **dict.fromkeys(FINDS, feeders.by_find),
    **dict.fromkeys(("fd", "fdfind"), feeders.by_fd),
    **dict.fromkeys(("xargs", "gxargs"), feeders.by_xargs),
    "parallel": feeders.by_parallel,
    "ssh": _ssh,
    "tmux": _tmux,
    "trap": _trap,
    "watch": _watch,
}
