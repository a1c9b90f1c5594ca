"""The rules: plain data, with no I/O, clock or global random."""
