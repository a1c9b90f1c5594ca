-- What players say of a game under named rules.
CREATE TABLE feedback (
    table_id INTEGER NOT NULL,
    name_id INTEGER NOT NULL,  -- the one that they have in `people` at that table
    turn INTEGER NOT NULL,  -- -1 for the game as a whole
    guild_id INTEGER NOT NULL,
    score INTEGER,
    comment TEXT NOT NULL,
    PRIMARY KEY (table_id, name_id, turn)
) WITHOUT ROWID;
CREATE INDEX feedback_by_name ON feedback (name_id);

-- What a server's new tables start with, beside its default rules.
CREATE TABLE default_setups (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,  -- JSON
    PRIMARY KEY (guild_id, game)
);
