"""Keeping the process up: logging in, stopping, logs, the brake on restarts and the pulse."""
