"""What a shell command would run, worked out from its text. Nothing is ever executed.

`tokens` splits the text with tree-sitter-bash, `words` removes quotes and expands what is known, and `reader`
groups the result into commands. `machine` follows each one: `cd` and assignments change the shell, while
wrappers, `sh -c`, substitutions and calls in other languages start further commands. The outcome is one flat list,
so a rule about `rm` need not know how `rm` was reached.
"""

from gateway.shell.reader import parse
from gateway.shell.readonly import only_reads
from gateway.shell.syntax import Command, Script, Word

__all__ = ["Command", "Script", "Word", "only_reads", "parse"]
