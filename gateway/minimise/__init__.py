"""Choosing the least that still decides a verdict. Plain functions, which show text only through a `Scanned`."""
