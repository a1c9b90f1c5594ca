"""The SQL, written once for both databases, with a module for each subject."""
