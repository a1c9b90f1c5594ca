"""Keeping the process up: logging in, stopping, backups, logs, and what the host's checks read."""
