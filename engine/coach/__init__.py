"""Help for people who want to play better: the review of a finished game, and the words of a hint."""
