"""Keeping the process up: logging in, stopping, logs, the backoff on restarts and the heartbeat."""
