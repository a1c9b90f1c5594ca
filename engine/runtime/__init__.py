"""What tables and nights both run on: time, saving, loading, retries and worker processes."""
