"""Requests to Discord: sending them, their failures and their rate limits."""
