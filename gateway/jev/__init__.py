"""Talking to Jev: what we ask, what a valid answer is, and the one module that opens connections."""
