"""Tells a command's flags, their values and its operands apart."""

from collections.abc import Collection, Sequence

from gateway.shell.syntax import Arguments, Command, Word, is_named

_GREP = "-e -f -m -A -B -C --regexp --file --max-count --include --exclude --exclude-dir"
_SSH = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
_GIT = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source"

# The flags that take a value, for the programs whose operands matter.
_TAKE_VALUES = {
    "awk": "-F -v -f -e -i --field-separator --assign --file --source --include",
    "base64": "-i -o --input --output",
    "cp": "-t -S --target-directory --suffix",
    "curl": "-A -b -c -d -D -e -E -F -H -K -m -o -T -u -U -w -x -X --cacert --cert --config --connect-timeout --cookie"
    " --cookie-jar --data --data-binary --data-raw --data-urlencode --form --header --json --key --max-time"
    " --netrc-file --oauth2-bearer --output --output-dir --proxy --referer --request --resolve --retry --upload-file"
    " --user --user-agent --write-out",
    "date": "-d -r -f -v --date",
    "egrep": _GREP,
    "fgrep": _GREP,
    "gh": "-b -t -n -m -R --body --title --notes --message --repo",
    "git branch": "-u --set-upstream-to --contains --no-contains --merged --no-merged --points-at --sort --format",
    "git checkout": "-b -B -U --unified --inter-hunk-context --orphan --conflict --pathspec-from-file",
    "git clean": "-e --exclude",
    "git commit": "-m -F -C -c --message --file --author --date",
    "git diff": "-S -G --output",
    "git grep": _GREP,
    "git log": "-S -G --output",
    "git merge": "-m -s -X --message",
    "git notes": "-m --message",
    "git push": "-o --push-option --repo --receive-pack --exec",
    "git rebase": "-x -s -X --exec --onto",
    "git restore": "-s --source --pathspec-from-file",
    "git show": "--output",
    "git stash": "-m --message",
    "git switch": "-c -C --create --orphan",
    "git tag": "-m -F -u --message --contains --points-at --sort --format",
    "grep": _GREP,
    "install": "-t -m -o -g --target-directory",
    "jev-gateway": "--home --out",
    "ln": "-t -S --target-directory",
    "mv": "-t -S --target-directory --suffix",
    "rg": "-e -f -g -m -t -T -A -B -C --regexp --file --glob --iglob --type --max-count",
    "rsync": "-e -f --rsh --exclude --exclude-from --filter --password-file",
    "scp": "-c -F -i -J -l -o -P -S",
    "sed": "-e -f --expression --file",
    "sftp": "-b -c -F -i -J -o -P -S",
    "sort": "-k -o -t -S -T --output",
    "ssh": _SSH,
    "tar": "-C -f --directory --exclude --file",
    "uniq": "-f -s -w",
    "wget": "-O -o -P -U --body-data --body-file --ca-certificate --certificate --directory-prefix --header"
    " --output-document --password --post-data --post-file --private-key --user",
    "xxd": "-c -g -l -n -o -s",
}
_VALUED = {program: tuple(flags.split()) for program, flags in _TAKE_VALUES.items()}
_GIT_VALUED = tuple(_GIT.split())


def arguments_of(command: Command) -> Arguments:
    """For git, the operands start with the subcommand, and the options before that are left out."""
    if command.arguments is None:
        name, words = command.name, command.words[1:]
        if name == "git":
            words = git_options(command).operands
            name = f"git {words[0].lower()}" if words else name
        command.arguments = split_arguments(words, _VALUED.get(name, ()))
    return command.arguments


def git_options(command: Command) -> Arguments:
    return split_arguments(command.words[1:], _GIT_VALUED, leading=True)


def split_arguments(words: Sequence[Word], valued: Collection[str], *, leading: bool = False) -> Arguments:
    """With `leading`, flags end at the first operand, as they do for a program that starts another."""
    arguments = Arguments()
    rest = iter(words)
    waiting = None
    for word in rest:
        if waiting and word.is_alternative:
            arguments.values.append((waiting, word))
            continue
        waiting = None
        if word == "--":
            arguments.flags.add("--")
            arguments.operands += rest
        elif word[:1] != "-" or word == "-":
            arguments.operands.append(word)
            if leading:
                arguments.operands += rest
        elif waiting := _read_flags(word, valued, arguments):
            arguments.values.append((waiting, next(rest, Word())))
    return arguments


def _read_flags(word: Word, valued: Collection[str], arguments: Arguments) -> str | None:
    """Returns the flag whose value is the next word."""
    if word[1] == "-":
        flag, equals, _ = word.partition("=")
        arguments.flags.add(flag)
        if equals:
            arguments.values.append((flag, word.after(len(flag) + 1)))
        # A flag may be whole and still be the start of another, as `--netrc` is, so only long stems count.
        return flag if not equals and (flag in valued or (len(flag) > 7 and is_named(flag, valued))) else None
    for index, letter in enumerate(word[1:64], 2):
        flag = "-" + letter
        arguments.flags.add(flag)
        if flag in valued:
            if index == len(word):
                return flag
            arguments.values.append((flag, word.after(index)))
            break
        if letter == "=":
            break
    return None
