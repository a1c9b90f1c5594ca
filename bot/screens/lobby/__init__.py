"""The screens of a table before the deal, and the list of a server's tables."""
