-- What players say of a game under named rules. Like names, rows are appended and blanked, never deleted.
CREATE TABLE feedback (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    table_id INTEGER,
    name_id INTEGER,  -- the one that they have in `people` at that table
    turn INTEGER,  -- -1 for the game as a whole
    score INTEGER,
    comment TEXT
);
CREATE INDEX feedback_by_table ON feedback (table_id);
CREATE INDEX feedback_by_name ON feedback (name_id);

-- What a server's new tables start with, beside its default rules.
CREATE TABLE default_setups (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    pace TEXT NOT NULL,
    level TEXT NOT NULL,
    auto_pass INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game)
);
