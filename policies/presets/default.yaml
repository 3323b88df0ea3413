# Shell commands and why they failed; where a write goes and how big it is; typed questions.
scope:
  task: true
  tools:
    bash: [command, failure]
    write: [path, size]
    edit: [path, size]
    jev_ask: [request]
    proxy: [request]
