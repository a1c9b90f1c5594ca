"""What a table does as time passes."""
