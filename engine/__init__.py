"""Rules, tables, game nights, computer players and playtests, with no Discord in them.

Only what docs/architecture.md lists is public. Any other name may change in any version.
"""
