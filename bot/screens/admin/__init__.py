"""The screens of a server's moderators."""
