"""The process, its screens and their delivery to Discord.

Only what docs/architecture.md lists is public. Any other name may change in any version.
"""
