"""Judging an invented card against the printed ones, by paired games."""
