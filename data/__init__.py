"""What is stored: card files, presets, catalogues, fonts and the database.

Only what docs/architecture.md lists is public. Any other name may change in any version.
"""
