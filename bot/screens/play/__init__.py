"""The screens of a game in progress: the board, the panel with its controls, and pings."""
