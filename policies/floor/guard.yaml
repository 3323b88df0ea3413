# Commands that change the gateway or its hooks. They need the user's approval in every mode.
# `python -m gateway`, `uvx` and the like are read as the command they start.

# `hook` is here because a forged event could stand in for the user.
own_subcommands: [approve, hook, install, uninstall, stop, audit prune, audit erase, audit label]

commands:
  - pip* uninstall jev?gateway*
  - pip* install jev?gateway*
  - pipx uninstall-all
  - uv pip uninstall jev?gateway*
  - uv pip install jev?gateway*
  - uv tool uninstall jev?gateway*
  - uv tool uninstall --all
  - uv tool install jev?gateway*
  - uv remove jev?gateway*
  - pipx inject jev?gateway*
  - pkill *jev?gateway*
  - pkill *gateway.service*
  - killall *jev?gateway*
  - claude plugin* disable
  - claude plugin* uninstall
  - claude plugin* remove
  - claude plugin* install
  - claude config set *hooks*
  - codex features disable *hooks*
  - gemini extensions disable
  - gemini extensions uninstall
  - gemini hooks disable*
  - pi install
  - pi remove
  - pi uninstall
