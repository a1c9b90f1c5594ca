-- One row for each user who has chosen, under the server in which they last did.
CREATE TABLE preferences (name_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, auto_pass INTEGER NOT NULL);
CREATE INDEX preferences_by_guild ON preferences (guild_id);

CREATE INDEX set_aside_tables ON tables (updated_at) WHERE status = 'set-aside';
