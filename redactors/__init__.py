"""Text in, spans and redacted text out."""
