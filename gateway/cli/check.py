"""`check` and `replay`: recorded calls through both checks."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal

import typer

from gateway.cli.terminal import fail, warn

if TYPE_CHECKING:
    from gateway import Session
    from gateway.cli.story import Story
    from gateway.recorded import BadLine, RecordedCall

AsJson = Annotated[bool, typer.Option("--json", help="One line of JSON for each call.")]
Brief = Annotated[bool, typer.Option("--brief", help="List only flagged calls and exposed credentials.")]
Preset = Annotated[
    Literal["default", "bash-only", "local-only", "evidence"] | None,
    typer.Option(help="Use this preset's scope in place of your policy's.", case_sensitive=False),
]


def check(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="Calls as JSON Lines. Default: standard input.")] = None,
    as_json: AsJson = False,
    brief: Brief = False,
) -> None:
    """Run recorded calls through both checks, without executing them."""
    from gateway import Gateway
    from gateway.recorded import read_calls

    if file is None and sys.stdin.isatty():
        fail("name a file of calls, or pipe them in")
    with Gateway(context.obj, live=False) as gateway, _Run(as_json, brief) as run, run.reading(file) as stream:
        run.calls(read_calls(stream), lambda recorded: gateway.session(recorded.session, agent="check"), file)


def replay(
    context: typer.Context,
    transcripts: Annotated[
        list[Path] | None, typer.Argument(help="Pi, Claude Code or Codex transcripts. Default: your most recent.")
    ] = None,
    preset: Preset = None,
    last: Annotated[int, typer.Option(min=1, help="How many recent transcripts to take.")] = 5,
    as_json: AsJson = False,
    brief: Brief = False,
) -> None:
    """Show what would have left for past agent sessions. Sends and records nothing."""
    from gateway import Gateway
    from gateway.transcripts import read_transcript, recent_transcripts

    paths = transcripts or recent_transcripts(Path.home(), os.environ)[:last]
    if not paths:
        fail("found no transcript of Pi, Claude Code or Codex; name one")
    with _Run(as_json, brief) as run:
        for path in paths:
            with Gateway(context.obj, record=False, preset=preset) as gateway, run.reading(path) as stream:
                run.calls(
                    read_transcript(stream, path.stem),
                    lambda recorded: gateway.session(recorded.session, agent="replay", cwd=recorded.call.cwd),
                    path,
                )


class _Run(ExitStack):
    """Prints each call as it is checked and the totals at the end. The exit status tells of any bad line."""

    def __init__(self, as_json: bool, brief: bool) -> None:
        super().__init__()
        self._told: set[str] = set()
        self._had_bad_line = False
        self._story: Story | None = None
        if not as_json:
            from gateway.cli import story

            self._story = story.Story(brief)
        self.push(self._finish)

    def reading(self, path: Path | None) -> AbstractContextManager[BinaryIO]:
        if path is None or str(path) == "-":
            return nullcontext(sys.stdin.buffer)
        try:
            return self._story.open(path) if self._story and path.is_file() else path.open("rb")
        except OSError as error:
            fail(f"{path}: {error.strerror}")

    def calls(
        self,
        items: "Iterable[RecordedCall | BadLine]",
        session_for: "Callable[[RecordedCall], Session]",
        source: Path | None,
    ) -> None:
        from gateway.recorded import run
        from gateway.results import UNJUDGED_NOTICE

        for recorded in self._readable(items, source):
            session = session_for(recorded)
            checked = run(session, recorded)
            # A replay is never judged, and the totals tell a person about a missing key.
            goes_without_saying = checked.verdict.not_sent in (("offline", "no_key") if self._story else ("offline",))
            for notice in (*checked.verdict.notices, *checked.after.notices):
                if notice not in self._told and not (goes_without_saying and notice.startswith(UNJUDGED_NOTICE)):
                    self._told.add(notice)
                    warn(notice)
            if self._story:
                self._story.tell(session, checked)
            else:
                print(json.dumps(checked.as_json()), flush=True)

    def _readable(self, items: "Iterable[RecordedCall | BadLine]", source: Path | None) -> "Iterator[RecordedCall]":
        from gateway.recorded import BadLine

        for item in items:
            if isinstance(item, BadLine):
                self._had_bad_line = True
                warn(f"{source or 'standard input'}: line {item.line}: {item.cause}")
            else:
                yield item

    def _finish(self, kind: object, *_: object) -> None:
        if kind is None and self._story:
            self._story.conclude()
        if kind is None and self._had_bad_line:
            raise typer.Exit(1)
