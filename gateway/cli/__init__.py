"""The `jev-gateway` command. Each module parses, calls and prints, and imports what is heavy inside its commands."""
