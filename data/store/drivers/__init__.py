"""The connections to SQLite and PostgreSQL, and the upgrade of their schema."""
