"""One warm process for each gateway home, and the hook that talks to it.

    hook ---- owner-only Unix socket ----> server -> sessions -> the agent's adapter
      |  nobody listens: `control` starts the service, under a lock that the service then holds for life
      |  no answer: `fallback` runs the same checks in the hook's own process
      `- that fails too: the adapter's refusal, which withholds output and stops a call

A hook runs on every tool call, so `hook` and `wire` import only what Python has loaded anyway. Of the environment
of the hook that starts it, the service keeps only HOME: each request brings its own agent's.
"""
