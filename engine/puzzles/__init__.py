"""The daily puzzle of Cyclémental: the shipped positions, and the search that proves and defends them."""
