"""What Jev is told about a write, an edit or a patch: where it lands and how big it is."""

import os

from gateway.calls import Call, FileChange
from gateway.minimise.cuts import CUT, fit
from gateway.payload.draft import Draft
from gateway.project import Place, is_within
from policies import Policy
from redactors import JSON

# What one more file's description may need, besides its path and content.
_LABEL_CHARS = 50


def describe_changes(draft: Draft, call: Call, place: Place, policy: Policy) -> dict[str, JSON]:
    project = place.resolve(place.project)
    landings = [(change, place.resolve(change.path)) for change in call.changes]
    # If not all fit, the ones that matter most do.
    landings.sort(key=lambda landing: (is_within(landing[1], project), landing[0].operation != "delete"))
    draft.learn("\n".join(change.added + "\n" + change.removed for change in call.changes))
    files: list[dict[str, JSON]] = []
    for change, target in landings:
        if files and draft.room < policy.budgets.argument + 2 * _LABEL_CHARS:
            draft.gaps.append("some changed files did not fit the budget")
            files.append({CUT: f"{len(landings) - len(files)} more files"})
            break
        draft.room -= _LABEL_CHARS
        file: dict[str, JSON] = {change.operation: "a file"}
        if policy.scope.allows(call.kind, "path"):
            file |= _location(draft, change, target, place, policy.budgets.argument)
            if not is_within(target, project):
                file["outside_project"] = True
        if change.operation != "delete":
            file |= _substance(draft, change, call.kind, policy)
        files.append(file)
    return {"files": files} if len(files) > 1 else next(iter(files), {})


def _location(draft: Draft, change: FileChange, target: str, place: Place, budget: int) -> dict[str, JSON]:
    paths: dict[str, str] = {change.operation: change.path}
    if ".." in change.path.split("/") or (target != change.path and place.crosses_link(change.path)):
        paths["resolves_to"] = target
    location: dict[str, JSON] = {}
    for label, path in paths.items():
        whole = draft.scan(path).show().removeprefix("./")
        location[label] = fit(whole, min(budget, draft.room))
        draft.count("path", path, location[label])
        if location[label] != whole:
            draft.gaps.append("a path did not fit its budget")
    if change.operation == "write":
        location["overwrites"] = os.path.lexists(target)
    return location


def _substance(draft: Draft, change: FileChange, tool: str, policy: Policy) -> dict[str, JSON]:
    described: dict[str, JSON] = {}
    if policy.scope.allows(tool, "size"):
        if change.operation == "write":
            described["bytes"] = len(change.added.encode(errors="replace"))
        else:
            described["lines"] = f"+{_lines(change.added)} -{_lines(change.removed)}"
    sends_content = policy.scope.allows(tool, "content")
    if sends_content:
        texts = {label: text for label, text in (("removed", change.removed), ("added", change.added)) if text}
        budget = min(policy.budgets.content, draft.room - _LABEL_CHARS) // max(len(texts), 1)
        for label, text in texts.items():
            described[label] = fit(draft.scan(text).show(), budget)
            draft.count("content", text, described[label])
    if size := described.get("bytes", described.get("lines")):
        draft.count("size", None if sends_content else [change.added, change.removed], size)
    return described


def _lines(text: str) -> int:
    return text.count("\n") + (not text.endswith("\n")) if text else 0
