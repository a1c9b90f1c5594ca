"""Rules, records, computer players, playtests and the table. Nothing here is public."""
