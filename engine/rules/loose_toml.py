from engine.rules.toml import read_toml as read_toml
