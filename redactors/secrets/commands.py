"""Passwords that a command takes as a short flag, as a positional argument or on standard input.

Long flags such as `--password` name their value, and are read as any other name is.
"""

import re
from collections.abc import Iterator
from itertools import islice

from redactors.lazy import regex
from redactors.secrets.literals import literal_at
from redactors.secrets.rules import WORD_CHARACTERS, Rule, after, line_start, reach, reach_back
from redactors.secrets.values import Look, judge
from redactors.spans import Category, Span

# Arguments are separated by spaces, by a continued line, or as the items of a list.
_GAP = r"""(?:["'],\s*+["']|(?:[ \t]|\\\r?\n)++)"""
_WORD = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[^\s"'|;&-][^\s"'|;&]*+)"""
_OPTIONS = r"(?: +-[\w-]+)*+"
_SECRET_ENTRY = r"(?!(?i:\w*(?:user|name|host|port|url|env)\w*)=)[A-Za-z][\w.-]*+"
_USER = r"""["']?[^\s:"'%,/]*+"""


def _flag(letters: str) -> str:
    return rf"{_GAP}-[{letters}](?:{_GAP}|=)?"


def _option(names: str) -> str:
    return rf"{_GAP}(?:{names})(?:{_GAP}|=)"


def _positional(verbs: str, skipped: int) -> str:
    return rf"{_GAP}(?:{verbs}){_OPTIONS}(?: +{_WORD}){{{skipped}}} +"


# The commands, and what stands just before the password in them.
_COMMANDS = {
    "mysql[a-z_]*|mariadb[a-z-]*|mycli|7z[azr]?|rar|unrar": rf"{_GAP}-h?p(?![\s\"'],?\s)",
    "sshpass": rf"\A{_flag('p')}",
    "mongo(?:sh|dump|restore|export|import|stat|top)?|cqlsh|cypher-shell|rabbitmqadmin|couchbase-cli|cbq|beeline|hdbsql"
    "|(?:docker|podman|buildah|skopeo|nerdctl|oras|crane|registry|az|acr|oc|cf|fly|argocd|cosign) login"
    "|(?:unlock|create)-keychain|useradd|usermod|rdesktop|ncftp[a-z]*|nodetool|asadm|twine|evil-winrm": _flag("p"),
    "sqlcmd|osql|isql|tsql|bcp|mssql-cli|mosquitto_[a-z]+|ipmitool|unzip|zip|security import": _flag("P"),
    "(?:redis|valkey|keydb)-(?:cli|benchmark)": rf"{_flag('a')}|{_option('AUTH|auth')}",
    "ldap(?:search|add|modify|delete|passwd|whoami)|vsql|(?:generic|internet)-password": _option("-w"),
    "ldappasswd|slappasswd": _option("-s"),
    "snmp(?:bulk)?(?:walk|get|set|trap)": _flag("cAX"),
    "ssh-keygen": _flag("NP"),
    "wpa_passphrase": rf"\A +{_WORD} +",
    "openssl": rf"{_option('-[kK]')}|pass:|{_positional('passwd', 0)}",
    "plink|pscp|psftp|putty": _option("-pw"),
    "curl|wget|xh|https?|etcdctl|ab": rf"{_GAP}(?:-[A-Za-z]{{0,4}}[uUaA]|--(?:proxy-)?user=?|--auth=?){_GAP}?{_USER}:",
    "smb(?:client|map|get)|rpcclient|winexe|net (?:ads|rpc)": rf"(?:{_flag('U')}|{_option('--user')})[^\s%]++%",
    "lftp": rf"{_flag('u')}{_USER},",
    "sqlplus|sqlldr|expdp|impdp|rman": r" (?:userid=)?[\"']?\w++/(?=[^\s/])",
    "x?freerdp3?|wlfreerdp|cmdkey|psexec|schtasks|signtool": r" /(?:p|rp|pass)[: ]| -p ",
    "htpasswd": rf" -(?=\w*b)(?:\w*n\w*{_OPTIONS}(?: \d+)?|\w++{_OPTIONS}(?: \d+)? +{_WORD}) +{_WORD} +",
    "mosquitto_passwd": _positional("-b", 2),
    "rabbitmqctl": _positional("add_user|change_password|authenticate_user", 1),
    "mysqladmin": _positional("password", 0),
    "net use": r" \\\\\S+(?: /\S+)* +| /user:\S+ +",
    "net user": rf"\A +{_WORD} +",
    "mc (?:alias|config)": _positional("set|host add", 3),
    "(?:composer|poetry) config": rf" http-basic\.\S+ +{_WORD} +| (?:bearer|\w+-(?:oauth|token))\.\S+ +",
    "bundle config": r" [\w:/-]++\.\S++ +[\"']?[\w.@-]++:",
    "nuget push": _option("-k"),
    "cf auth": rf"\A +{_WORD} +",
    "vault (?:login|operator unseal)": rf"\A{_OPTIONS} +(?![\w-]+=)",
    "secret set|variable set": _option("--body|-b"),
    "put-parameter|(?:keyvault|vault) secret": _option("--value"),
    "create secret|secrets? set|secret create": rf"(?:--from-literal[= ]| )[\"']?{_SECRET_ENTRY}=",
    "ConvertTo-SecureString": r"\A(?: -(?:AsPlainText|Force|String))* +",
    "add-authtoken": r"\A +",
}
_REST_OF_COMMAND = regex(
    r"""(?:[^\n|;&"'\\]|"[^"\n]{0,300}+"|'[^'\n]{0,300}+'|\\\r?\n|(?<=\S)[&;|](?=[^\s&|])|["'\\]){0,600}+"""
)
_SHELL_WORD = regex(r"""(?:[^\s"'`;|<>\\)\u2e80-\uffff]|\\[^\snrt"']|[;|<>)](?=\w))*+""")


def _argument(text: str, at: int, needs: Look = Look.WORD) -> Iterator[Span]:
    start, end, quoted = literal_at(text, at)
    if not quoted:
        end = reach(_SHELL_WORD, text, at, at + 1000)
        end = start + len(text[start:end].removesuffix("&&").rstrip(",."))
        if text.startswith(("-", "/"), at):
            return iter(())
    return judge(text, start, end, "password", needs)


def _command_rule(names: str, before: str) -> Rule:
    pattern = regex(before)

    @after(rf"\b(?:{names})(?:\.exe)?(?:[ \t]|[\"'],)")
    def read(text: str, at: int) -> Iterator[Span]:
        at -= 2 if text[at - 1] == "," else 1
        command = text[at : reach(_REST_OF_COMMAND, text, at + (text[at] in "\"'"))]
        for match in islice(pattern.finditer(command), 20):
            for span in _argument(text, at + match.end()):
                # Oracle's `user/password@service`
                yield span._replace(end=text.rindex("@", 0, span.end)) if _has_service(match, text, span) else span

    return read


def _has_service(match: re.Match[str], text: str, span: Span) -> bool:
    return match[0].endswith("/") and bool(re.search(r".@[A-Za-z/][\w/:.-]*\Z", text[span.start : span.end]))


_USER_FLAG = regex(r"[ \"'](?:-[uUl]|--user(?:name)?|--login)\b")
_MYSQL = regex(r"\b(?:mysql|mariadb)")
_DATABASE = regex(r"[a-z]+(?:_[a-z]+)+\d{0,2}|[a-z]+db\d{0,2}")
_NOT_A_LOGIN = regex(
    r"\b(?:docker|podman|compose|mkdir|ssh|psql|pg_\w+|git|ps|sudo|journalctl|install|cp|diff|rsync|lsof)\b"
)


@after(r"[ \"'](?:-[uUl]|--user|--login)[^\n]* -[pPw] ")
def beside_a_user(text: str, at: int) -> Iterator[Span]:
    """Whatever the tool, `-p` after a user name is a password if it looks like one."""
    line = text[line_start(text, at) : at]
    command = re.split(r"[|;&] ", line)[-1]
    if _USER_FLAG.search(command) and not _NOT_A_LOGIN.search(command.removeprefix("sudo ")):
        for span in _argument(text, at, Look.COINED):
            # MySQL takes what follows a space for the database, though people do put the password there.
            is_database = _MYSQL.search(command) and _DATABASE.fullmatch(text, span.start, span.end)
            yield span._replace(category=Category.OPAQUE) if is_database else span


_PROMPTS = r"sudo(?: -\w+)* -\w*S|(?:ch|smb|vnc|ht)?passwd|kinit|cryptsetup|ConvertTo-SecureString"
_READS_INPUT = r"-stdin|--with-token|-fd 0|secret (?:create|put|set)|--data-file=-"
_ECHOED = regex(
    r"""[(=]\ ?(?=["'][^"']+["']\ \|\ Convert)
    | (?:echo|printf|yes)(?:\ -\w+)*(?:\ ["']?%s(?:\\n)?["']?)?\ +(?=[^|\n]*(?:\|\S[^|\n]*)?\|\ ?)""",
    re.VERBOSE,
)
_ACCOUNT = regex(r"""["']?[\w.-]{1,32}:""")


@after(rf"\| ?(?:sudo )?(?:{_PROMPTS}|[^\n|]*(?:{_READS_INPUT}))")
def piped_in(text: str, at: int) -> Iterator[Span]:
    for echo in list(_ECHOED.finditer(text, line_start(text, at), at))[-1:]:
        start = reach(_ACCOUNT, text, echo.end()) if text.endswith("chpasswd", 0, at) else echo.end()
        yield from _argument(text, start)


@after(rf"(?:{_PROMPTS}|{_READS_INPUT})[^\n]*<<< ?")
def here_string(text: str, at: int) -> Iterator[Span]:
    at += text.startswith(" ", at)
    return _argument(text, reach(_ACCOUNT, text, at))


@after(
    r"(?i)(?:user|grant)[^\n;]*\sidentified (?:with \w+ )?(?:by|as) (?:password )?[\"'\w]",
    r"IDENTIFIED (?:WITH \w+ )?BY [\"'\w]",
    r"(?i)(?:user|role|login|with|encrypted) [^\n;]*password [\"']",
    r"(?:^|[\n>\"'] ?)AUTH (?:default )?[\"'\w]",
)
def statement(text: str, at: int) -> Iterator[Span]:
    """SQL's `IDENTIFIED BY` and `WITH PASSWORD`, and Redis's `AUTH`."""
    return _argument(text, at - 1, Look.WORD if text[at - 1] in "\"'" else Look.COINED)


@after(r"(?:-u|--user) [\"']?[\w-]{20,}:[\s\"'Xxa]")
def key_as_user(text: str, at: int) -> Iterator[Span]:
    """`curl -u KEY:`"""
    return judge(text, reach_back(WORD_CHARACTERS, text, at - 2, max(0, at - 500)), at - 2, "api_key", Look.RANDOM)


RULES = (
    *(_command_rule(*entry) for entry in _COMMANDS.items()),
    beside_a_user,
    key_as_user,
    piped_in,
    here_string,
    statement,
)
