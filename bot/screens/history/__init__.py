"""The screens that look back: the log, results, replays and statistics."""
