# As default, with an excerpt of what a write or an edit puts in the file.
scope:
  task: true
  tools:
    bash: [command, failure]
    write: [path, size, content]
    edit: [path, size, content]
    jev_ask: [request]
    proxy: [request]
