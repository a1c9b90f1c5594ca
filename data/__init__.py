"""What is stored: card files, presets, fonts and the database. Nothing here is public."""
