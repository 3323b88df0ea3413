# Nothing leaves. Fixed rules and masking still apply.
scope:
  task: false
