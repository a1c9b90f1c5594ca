"""`/referee selftest`, which tries everything that a game needs in a real channel."""
