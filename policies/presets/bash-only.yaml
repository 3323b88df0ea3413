# Shell commands and why they failed. Nothing about writes, edits or any other tool.
scope:
  task: true
  tools:
    bash: [command, failure]
