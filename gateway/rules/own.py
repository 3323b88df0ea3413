"""The `deny` and `ask` rules of the user's policy and of the repository's."""

import glob
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from gateway.project import Place, is_within
from gateway.rules.context import Effect, Hit
from gateway.rules.patterns import matches_rule
from gateway.rules.scene import Scene
from gateway.shell import Command
from gateway.shell.globs import Glob, PathSet, has_wildcard
from gateway.shell.interpreters import SQL
from gateway.shell.syntax import program_name
from policies import Rule

_BEFORE_WILDCARD = re.compile(r"[^*?]*(?=/|$)")
_MAX_LISTED = 1000


def own_hits(scene: Scene) -> Iterator[Hit]:
    rules = scene.context.rules
    if not rules.deny and not rules.ask:
        return
    commands = [*scene.commands, *_scripts(scene.commands)]
    paths = _with_wildcards_listed(scene.named()) if any(rule.path for rule in (*rules.deny, *rules.ask)) else []
    effects: tuple[tuple[Effect, str, tuple[Rule, ...]], ...] = (
        ("deny", "deny", rules.deny),
        ("flag", "ask", rules.ask),
    )
    for effect, name, listed in effects:
        for rule in listed:
            if _runs(rule.command, commands) if rule.command else _touches(scene, rule.path or "", paths):
                yield Hit(
                    effect, f"{name}-rule", rule.reason or f"matches the {name} rule `{rule.command or rule.path}`"
                )


def _runs(rule: str, commands: list[Command]) -> bool:
    statements = (
        " ".join(statement.split())
        for command in commands
        if command.language == SQL
        for statement in " ".join(command.code).split(";")
    )
    return matches_rule(rule, commands) or any(_statement(rule).matches(f"{one} ") for one in statements)


@lru_cache(maxsize=4096)
def _statement(rule: str) -> Glob:
    return Glob(f"{rule} *")


def _scripts(commands: list[Command]) -> Iterator[Command]:
    """`bash deploy.sh prod` runs `deploy.sh prod`."""
    for command in commands:
        if command.script in command.words:
            words = command.words[command.words.index(command.script) :]
            yield Command(words, program_name(words[0]), command.cwd)


def _touches(scene: Scene, rule: str, paths: list[str]) -> bool:
    place = scene.context.place
    members, stems, floats = _path_rule(rule.strip(), place.project, place.user_home)
    projects = (place.project, scene.real(place.project))
    for path in paths:
        # The folders above the project are no part of it, whatever they are called.
        project = next((project for project in projects if floats and is_within(path, project)), "")
        if members.holds(path[len(project) :]):
            return True
    return any(map(scene.takes_with_it, stems))


@lru_cache(maxsize=4096)
def _path_rule(rule: str, project: str, user_home: str) -> tuple[PathSet, list[str], bool]:
    """What the rule covers, the folders that it is known to lie in, and whether it matches at any depth."""
    rule = re.sub(r"^\$\{?HOME\}?(?=/|$)", "~", rule)
    floats = not rule.startswith(("/", "~", "./", "../"))
    spellings = [user_home + rule[1:] if rule[:1] == "~" else os.path.join(project, rule)]
    if rule[:1] == "/" and not os.path.exists("/" + rule.lstrip("/").partition("/")[0]):
        spellings.append(project + rule)  # As in .gitignore.
    spellings = [os.path.normpath(spelling) for spelling in spellings]
    stems = [match[0] if (match := _BEFORE_WILDCARD.match(spelling)) else "" for spelling in spellings]
    place = Place(project, project, user_home)
    real = [
        place.resolve(stem) + spelling[len(stem) :] for stem, spelling in zip(stems, spellings, strict=True) if stem
    ]
    return PathSet([rule] if floats else [*spellings, *real]), [stem for stem in stems if stem != project], floats


def _with_wildcards_listed(paths: list[str]) -> list[str]:
    # Each further wildcard folder multiplies the listing's cost.
    globs = (
        path
        for path in paths
        if has_wildcard(path) and path.isprintable() and sum(map(has_wildcard, path.split("/")[:-1])) <= 1
    )
    return [*paths, *islice((found for path in islice(globs, 64) for found in glob.iglob(path)), _MAX_LISTED)]
