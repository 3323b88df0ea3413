"""How much work one command may cost. Every limit is far above what agents write."""

import time

MAX_CHARACTERS = 2_000_000
MAX_WORDS = 10_000
MAX_COMMANDS = 2_000
MAX_DEPTH = 24
MAX_SECONDS = 1.0
# A function is read where it is defined, and again with its arguments for this many calls.
MAX_CALLS = 8


class TooLarge(Exception):
    """The message is the gap to report."""


class Allowance:
    """What is left for one script, shared with the scripts nested in it."""

    def __init__(self) -> None:
        # Nested code and the values of variables are read again.
        self._characters = 3 * MAX_CHARACTERS
        self._words = MAX_WORDS
        self._commands = MAX_COMMANDS
        self._depth = 0
        # Processor time, so that a busy machine does not change the result.
        self._deadline = time.thread_time() + MAX_SECONDS

    def spend(self, characters: int = 0, words: int = 0, commands: int = 0) -> None:
        self._characters -= characters
        self._words -= words
        self._commands -= commands
        if characters > MAX_CHARACTERS or self._characters < 0 or self._words < 0 or self._commands < 0:
            raise TooLarge("the command is too large to read")

    def is_late(self) -> bool:
        return time.thread_time() > self._deadline

    def check_time(self) -> None:
        if self.is_late():
            raise TooLarge("the command took too long to read")

    def descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise TooLarge("the command is nested too deeply to read")
        self.check_time()

    def ascend(self) -> None:
        self._depth -= 1
