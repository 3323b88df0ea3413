"""What Jev is told about a call before it runs, and about a command that failed."""

import os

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
from policies import Policy
from policies.tools import FIELDS
from redactors import JSON, Audience

# Enough of a failed command to tell a wrong flag from a fault in the code.
_FAILED_COMMAND_CHARS = 120


def in_scope(call: Call, policy: Policy) -> bool:
    """Whether any part of the call may be sent for judgment."""
    if call.kind == "bash":
        return policy.scope.allows("bash", "command")
    if call.kind in FIELDS:
        return call.kind in ("write", "edit") and bool(policy.scope.fields(call.kind))
    return bool(policy.scope.fields(call.kind))


def gate_payload(
    draft: Draft, call: Call, script: Script | None, task: Task, place: Place, policy: Policy
) -> Payload | None:
    """None when the call holds nothing to judge. The call has first claim on the budget, and the task the rest."""
    sends_task = policy.scope.task and bool(task.text)
    if sends_task and not task.learned:
        draft.learn(task.text, Audience.JEV)
        task.learned = True
    if call.kind == "bash":
        subject, action = "`command`", _command(draft, call, script, place, policy) if script else {}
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


def failure_payload(draft: Draft, script: Script, command: str, output: str, policy: Policy) -> Payload | None:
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
        if shown := shorten_command(script, draft.scan(command, shell=True), budget, 0).text:
            draft.count("command", command, shown)
            state = {"command": shown, **state}
    return draft.seal("failure", policy.jev.model, state, failure_questions(has_placeholders=draft.has_placeholders))


def _command(draft: Draft, call: Call, script: Script, place: Place, policy: Policy) -> dict[str, JSON]:
    where = {}
    # Jev takes `.` for the project, so any other directory is named.
    if call.directory != os.path.normpath(call.cwd) or call.directory in ("/", place.user_home):
        shown = "~" if call.directory == place.user_home else draft.scan(call.directory).show()
        where["cwd"] = fit(shown, policy.budgets.argument)
        draft.count("command", call.directory, where["cwd"])
    content_budget = policy.budgets.content if policy.scope.allows("write", "content") else 0
    scanned = draft.scan(call.command or "", shell=True)
    short = shorten_command(script, scanned, max(0, min(policy.budgets.command, draft.room)), content_budget)
    draft.count("command", scanned.text, short.text)
    draft.gaps += short.gaps
    return {"command": short.text, **where} if short.text else {}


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
