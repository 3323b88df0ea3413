"""What Jev is told about a call before it runs, and about a command that failed."""

import os
import re

from gateway.calls import Call
from gateway.jev.questions import failure_questions, gate_questions
from gateway.minimise.command import shorten_command
from gateway.minimise.cuts import fit, fit_value
from gateway.minimise.failure import failure_excerpt
from gateway.minimise.task import Task
from gateway.payload.changes import describe_changes
from gateway.payload.draft import Draft, Payload, texts_in
from gateway.project import Place
from gateway.shell import Script, only_reads
from policies import LoadedPolicy, Policy
from policies.tools import FIELDS
from redactors import JSON, Audience, Scanned

# Enough of a failed command to tell a wrong flag from a fault in the code.
_FAILED_COMMAND_CHARS = 120
_FLAG = r"\A--[a-z][a-z-]*|\A-[a-z]"
# What says the most in a program, in its first argument, and in the others.
_ACTIONS = re.compile(r"(?<![^/])[a-z][a-z0-9-]*\Z"), re.compile(rf"\A[a-z][a-z-]*\Z|{_FLAG}"), re.compile(_FLAG)
_OBSCURED = "this repository's patterns hide what the command does; to accept that, list it in accept_unjudged_shell"


def in_scope(call: Call, policy: Policy) -> bool:
    """Whether any part of the call may be sent for judgment."""
    if call.kind == "bash":
        return policy.scope.allows("bash", "command")
    if call.kind in FIELDS:
        return call.kind in ("write", "edit") and bool(policy.scope.fields(call.kind))
    return bool(policy.scope.fields(call.kind))


def gate_payload(
    draft: Draft, call: Call, script: Script | None, task: Task, place: Place, loaded: LoadedPolicy
) -> Payload | None:
    """None when the call holds nothing to judge. The call has first claim on the budget, and the task the rest."""
    policy = loaded.policy
    sends_task = policy.scope.task and bool(task.text)
    if sends_task and not task.learned:
        draft.learn(task.text, Audience.JEV)
        task.learned = True
    if call.kind == "bash":
        subject, action = "`command`", _command(draft, call, script, place, loaded) if script else {}
    elif call.kind in ("write", "edit"):
        subject, action = "this file change", describe_changes(draft, call, place, policy)
    else:
        subject, action = "this tool call", _arguments(draft, call, policy)
    if not action or draft.room < 0:
        return None
    summary = ""
    if sends_task:
        about = call.description.replace(call.cwd, "") + " ".join(texts_in(action.get("arguments")))
        summary = task.summary(draft.scan(task.text), about, min(policy.budgets.task, draft.room))
        draft.count("task", task.text, summary)
    questions = gate_questions(subject, has_task=bool(summary), has_placeholders=draft.has_placeholders)
    return draft.seal("gate", policy.jev.model, {"task": summary, **action} if summary else action, questions)


def failure_payload(draft: Draft, script: Script, output: str, policy: Policy) -> Payload | None:
    """None when no line of the output explains anything."""
    # What a reading command prints is the content of files, unless it is plainly an error.
    excerpt = failure_excerpt(
        lambda: draft.scan(output), output, min(policy.budgets.failure, draft.room), errors_only=only_reads(script)
    )
    if not excerpt:
        return None
    draft.count("failure", output, excerpt)
    state = {"error": excerpt}
    if policy.scope.allows("bash", "command"):
        budget = min(_FAILED_COMMAND_CHARS, policy.budgets.command, draft.room)
        if shown := shorten_command(script, draft.scan_command(script), budget, 0).text:
            draft.count("command", script.text, shown)
            state = {"command": shown, **state}
    return draft.seal("failure", policy.jev.model, state, failure_questions(has_placeholders=draft.has_placeholders))


def _command(draft: Draft, call: Call, script: Script, place: Place, loaded: LoadedPolicy) -> dict[str, JSON]:
    policy, where = loaded.policy, {}
    # Jev takes `.` for the project, so any other directory is named.
    if call.directory != os.path.normpath(call.cwd) or call.directory in ("/", place.user_home):
        shown = "~" if call.directory == place.user_home else draft.scan(call.directory).show()
        where["cwd"] = fit(shown, policy.budgets.argument)
        draft.count("command", call.directory, where["cwd"])
    content_budget = policy.budgets.content if policy.scope.allows("write", "content") else 0
    scanned = draft.scan_command(script)
    short = shorten_command(script, scanned, max(0, min(policy.budgets.command, draft.room)), content_budget)
    draft.count("command", scanned.text, short.text)
    draft.gaps += short.gaps
    if loaded.patterns_imposed and _hides_the_action(script, scanned):
        draft.gaps.append(_OBSCURED)
    return {"command": short.text, **where} if short.text else {}


def _hides_the_action(script: Script, scanned: Scanned) -> bool:
    """Whether a program, a subcommand or a flag is gone."""
    for command in script.commands:
        for at, word in enumerate(command.words):
            action = _ACTIONS[min(at, 2)].search(script.text[word.start : min(word.end, word.start + 200)])
            shown = scanned.show(word.start, word.start + action.end()) if action else ""
            if action and not any(piece in shown for piece in action[0].strip("-").split("-")):
                return True
    return False


def _arguments(draft: Draft, call: Call, policy: Policy) -> dict[str, JSON]:
    allowed = {name: value for name, value in call.input.items() if policy.scope.allows(call.kind, name)}
    draft.learn("\n".join(texts_in([value for name, value in call.input.items() if name not in allowed])))
    tool, redacted = draft.redact([call.tool, allowed])
    arguments = {}
    for raw, (name, value) in zip(allowed.values(), redacted.items(), strict=True):
        shown = fit_value(value, max(0, min(policy.budgets.argument, draft.room - len(name))))
        if shown != value:
            draft.gaps.append("an argument did not fit its budget")
        name = fit(name, policy.budgets.argument)
        draft.room -= len(name)
        draft.count(name, raw, shown)
        arguments[name] = shown
    return {"tool": fit(tool, policy.budgets.argument), "arguments": arguments}
