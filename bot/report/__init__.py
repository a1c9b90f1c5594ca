"""Playtest reports: the summary for a terminal, the web page, and the stored games that they can draw on."""
