"""Jev's API: what we ask, which answers count, and the one module that opens connections (`client`)."""
