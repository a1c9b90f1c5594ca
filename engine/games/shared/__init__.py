"""Code that the rules and the computers of several games use."""
