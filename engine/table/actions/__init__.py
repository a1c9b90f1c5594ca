"""What people can do to a table. Each function changes a draft of it, or refuses."""
