"""The floor's tests for what goes to the network and what comes from it."""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import chain

from gateway.rules.scene import Scene
from gateway.shell import Command, Word
from gateway.shell.files import changed_paths, named_paths
from gateway.shell.globs import is_credential
from gateway.shell.options import arguments_of
from gateway.shell.readers import SHOW_NO_CONTENT
from gateway.shell.syntax import Arguments, names_in

_FETCHERS = names_in("curl wget http https xh httpie fetch aria2c nc ncat netcat socat telnet iwr irm")
_COPIERS = names_in("scp rsync rclone gsutil azcopy s3cmd")
_SENDERS = _FETCHERS | names_in("ssh sftp ftp lftp tftp mail mailx sendmail mutt dig nslookup host ping whois")
_SENDING_SUBCOMMANDS = {"gh": ("gist", "api", "issue", "pr", "release"), "openssl": ("s_client",)}
_CLOUDS = ("aws", "gcloud")
_ELSEWHERE = re.compile(r"[^/]*:")
_SOCKET = ("/dev/tcp/", "/dev/udp/")
_NETWORK_CODE = re.compile(
    r"requests\.|urllib|urlopen|httpx|http\.client|socket|fetch\(|axios|https?\.(?:get|request)|Net::|LWP"
)
_URL_HOST = re.compile(r"\b(?:https?|ftps?|wss?)://(?:[^/\s@]*+@)?(\[[^\]]*+\]|[^/\s:'\"?#]*+)")
_LOOPBACK = re.compile(r"(?:localhost|127(?:\.\d+){3}|\[?::1\]?|0\.0\.0\.0)(?:[:/]|$)")
_SECRET_VARIABLE = re.compile(
    r"\$\{?\w{0,60}?(?:SECRET|TOKEN|PASSWORD|PASSWD|API_?KEY|ACCESS_KEY|PRIVATE_KEY)(?:_KEY)?\b"
)
_SENDING_TOOL = re.compile(r"fetch|http|web|browse|navigate|request")

# The flags that name a file to log in with or to save to, and those that carry a login.
_NOT_SENT = names_in(
    "-i -o -O -E -K -c -D --key --cert --cacert --netrc-file --config --output --output-document --private-key"
    " --certificate --ca-certificate --password-file --rsh"
)
_LOGS_IN = ("-u", "-b", "--user", "--cookie", "--oauth2-bearer", "--password")
_LOGIN_HEADER = re.compile(r"(?i)[\w-]{0,40}(?:auth|token|key|cookie|secret)[\w-]{0,40}:")
_ENCODERS = ("cat", "base64", "xxd", "tr", "gzip")
_ONE_VALUE = re.compile(r"(?i)(?:token|api.?key|password|secret)[^/]*$")
_PRINT_SECRETS = (("gh", "auth", "token"), ("security", "dump-keychain"), ("aws", "configure", "export-credentials"))


def sends_credential(scene: Scene) -> bool:
    if _SENDING_TOOL.search(scene.call.kind):
        return any(
            scene.context.holds_known_secret(text) for text in scene.call.input.values() if isinstance(text, str)
        )
    senders = [command for command in scene.commands if _sends(command) and not _stays_here(command)]
    if not senders:
        return False
    carriers, files = _carriers(scene, lambda command: _reveals(scene, command))
    for command in senders:
        logins = {id(value) for flag, value in arguments_of(command).values if _is_login(flag, value)}
        texts = _texts(command)
        if (
            any(path in files or is_credential(path) for path in _sent_paths(command))
            or command.piped in carriers
            or any(source in carriers for word in texts if id(word) not in logins for source in word.sources)
            or any(source in carriers and _is_wholesale(source) for word in texts for source in word.sources)
            or any(_names_secret(word) for word in texts if id(word) not in logins)
            or scene.context.holds_known_secret(" ".join(texts))
        ):
            return True
    return False


def runs_download(scene: Scene) -> bool:
    if not any(map(_fetches, scene.commands)):
        return False
    carriers, files = _carriers(scene, _fetches)
    for command in scene.commands:
        program = [*command.words[:1], *command.code, *([command.script] if command.script else [])]
        if any(source in carriers for word in program for source in word.sources):
            return True
        if command.runs_input and command.language != "sql" and command.piped in carriers:
            return True
        script = command.script or next((word for word in command.words[:1] if "/" in word), None)
        if script and command.language != "sql" and posixpath.normpath(command.path(script)) in files:
            return True
    return False


def _carriers(scene: Scene, is_origin: Callable[[Command], bool]) -> tuple[set[Command], set[str]]:
    """The commands and the files that something flows into, from the commands where it starts."""
    carriers: set[Command] = set()
    files: set[str] = set()
    for command in scene.commands:
        sources = chain([command.piped], command.inner, *(word.sources for word in _texts(command)))
        if (
            is_origin(command)
            or any(source in carriers for source in sources)
            or (files and not files.isdisjoint(map(posixpath.normpath, named_paths(command))))
        ):
            carriers.add(command)
            files.update(map(posixpath.normpath, _saved_paths(command)))
    return carriers, files


def _saved_paths(command: Command) -> Iterator[str]:
    arguments = arguments_of(command)
    if command.name in ("tar", "zip"):
        archives = arguments.values_of("-f", "--file") or [word for word in arguments.operands if "." in word][:1]
        yield from map(command.path, archives)
    # Only what a program is sure to write: `chmod` or `unzip` on a carrier passes nothing on.
    if command.name in ("curl", "wget", "cp", "mv", "tee", "dd"):
        yield from changed_paths(command)
    yield from (command.path(redirect.target) for redirect in command.redirects if redirect.writes_file)


def _fetches(command: Command) -> bool:
    return command.name in _FETCHERS


def _sends(command: Command) -> bool:
    name = command.name
    if name in _SENDERS or any(redirect.target.startswith(_SOCKET) for redirect in command.redirects):
        return True
    if name in _COPIERS or name in _CLOUDS:
        return any(_ELSEWHERE.match(operand) for operand in arguments_of(command).operands[1:])
    if name in _SENDING_SUBCOMMANDS:
        return any(word in _SENDING_SUBCOMMANDS[name] for word in command.words[1:2])
    return command.language not in ("", "shell") and any(map(_NETWORK_CODE.search, command.code))


def _stays_here(command: Command) -> bool:
    hosts = [host for word in _texts(command) for host in _URL_HOST.findall(word)]
    arguments = arguments_of(command)
    if command.name in _FETCHERS:
        hosts += [word for word in arguments.operands if "://" not in word and ("." in word or _LOOPBACK.match(word))]
    return bool(hosts) and all(map(_LOOPBACK.match, hosts)) and not arguments.has("-x", "--proxy", "--resolve")


def _sent_paths(command: Command) -> set[str]:
    arguments = arguments_of(command)
    operands, values = arguments.operands, [pair for pair in arguments.values if pair[0] not in _NOT_SENT]
    if command.name in _COPIERS or command.name in _CLOUDS:
        operands = [operand for operand in operands if not _ELSEWHERE.match(operand)]
    elif command.name in ("curl", "wget", "ssh"):
        # Their operands are addresses, and data is only read from a file where it says so.
        uploads = ("-T", "--upload-file", "--post-file", "--body-file")
        operands, values = [], [(flag, word) for flag, word in values if flag in uploads or "@" in word or "=<" in word]
    sending = Command(command.words, command.name, command.cwd, language=command.language, code=command.code)
    sending.redirects = [redirect for redirect in command.redirects if redirect.operator == "<"]
    sending.arguments = Arguments(arguments.flags, values, [operand for operand in operands if "://" not in operand])
    return set(map(posixpath.normpath, named_paths(sending)))


def _reveals(scene: Scene, command: Command) -> bool:
    name, words = command.name, command.words
    if name == "printenv" and len(words) > 1:
        return any(_SECRET_VARIABLE.match(f"${word}") for word in words[1:])
    if name in ("env", "printenv", "set", "export"):
        return not arguments_of(command).operands
    if name in ("echo", "printf"):
        return any(map(_names_secret, words)) or scene.context.holds_known_secret(" ".join(words))
    if name == "find":
        return any(map(is_credential, words))
    if name in SHOW_NO_CONTENT or _sends(command):
        return False
    texts = command.stdin if name == "cat" else None
    return (
        tuple(words[:3]) in _PRINT_SECRETS
        or any(is_credential(posixpath.normpath(path)) for path in named_paths(command))
        or bool(texts and scene.context.holds_known_secret(texts))
    )


def _is_login(flag: str, value: str) -> bool:
    return flag in _LOGS_IN or (flag in ("-H", "--header") and bool(_LOGIN_HEADER.match(value)))


def _is_wholesale(command: Command | None) -> bool:
    """A login takes one value, never a whole key file or the whole environment."""
    while command and command.name in _ENCODERS and command.piped:
        command = command.piped
    if command is None or command.name not in (*_ENCODERS, "env", "printenv", "tar", ""):
        return False
    return not any(map(_ONE_VALUE.search, _texts(command)[bool(command.words) :]))


def _names_secret(word: Word) -> bool:
    return word.expands and bool(_SECRET_VARIABLE.search(word))


def _texts(command: Command) -> list[Word]:
    return [*command.words, *(redirect.target for redirect in command.redirects)]
