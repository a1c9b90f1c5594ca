-- A private game does not hold its channel.
ALTER TABLE tables ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_open_table_a_channel;
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing') AND private = 0;

-- 'pass' or 'standing' for a player's move that took no click.
ALTER TABLE moves ADD COLUMN automatic TEXT NOT NULL DEFAULT '';

-- One row for each member of a server who has chosen which pings they want.
CREATE TABLE ping_choices (
    name_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    invitations INTEGER NOT NULL,
    alerts INTEGER NOT NULL,  -- whether they are pinged when a table opens
    alerted_at TEXT NOT NULL  -- a JSON list of the times of their latest alerts
);
CREATE INDEX ping_choices_by_guild ON ping_choices (guild_id);
