"""The real bot in a browser, on simcord's imitation of Discord.

simcord's page was made for looking at tests, so a live game needs some of its private names. They are all
in this package and in `data/demo/`, and its version is pinned.
"""
