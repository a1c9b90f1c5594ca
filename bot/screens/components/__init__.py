"""The pieces that every screen is built from: Discord's components, control ids, names and pictures."""
