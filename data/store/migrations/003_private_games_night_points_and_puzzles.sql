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

-- The zone in which a game night's start is picked.
ALTER TABLE guilds ADD COLUMN time_zone TEXT;

-- What a finished night adds to its season. The bot fills these in for earlier nights when it starts.
ALTER TABLE nights ADD COLUMN game TEXT;
ALTER TABLE nights ADD COLUMN ended_at REAL;
ALTER TABLE night_people ADD COLUMN points REAL;  -- NULL for someone who was never drawn
ALTER TABLE night_people ADD COLUMN champion INTEGER NOT NULL DEFAULT 0;

-- A win over rivals who left. Only some of a player's walkovers are rated.
ALTER TABLE results ADD COLUMN walkover INTEGER NOT NULL DEFAULT 0;

-- For one person's game against computers: their level, and whether a hint was taken.
ALTER TABLE results ADD COLUMN level TEXT;
ALTER TABLE results ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
UPDATE results SET level = (
    SELECT CASE
        WHEN sheet LIKE '%"level":"easy"%' THEN 'easy'
        WHEN sheet LIKE '%"level":"hard"%' THEN 'hard'
        ELSE 'normal'
    END
    FROM tables WHERE tables.id = results.table_id
)
WHERE mu_after IS NULL AND (SELECT COUNT(*) FROM people WHERE people.table_id = results.table_id) = 1;

-- One row for each user who has tried a day's puzzle, under the server in which they last did.
CREATE TABLE puzzle_players (
    name_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,  -- the latest on which they tried that day's puzzle, as a date's ordinal
    tries INTEGER NOT NULL,  -- at that puzzle
    gave_up INTEGER NOT NULL,
    posted INTEGER NOT NULL,
    last_solved INTEGER NOT NULL,
    streak INTEGER NOT NULL,  -- as of last_solved
    best_streak INTEGER NOT NULL
);
CREATE INDEX puzzle_players_by_guild ON puzzle_players (guild_id, last_solved);

-- Where each server wants the day's puzzle announced, and the latest that has been.
CREATE TABLE puzzle_channels (guild_id INTEGER PRIMARY KEY, channel_id INTEGER NOT NULL, announced INTEGER NOT NULL);

-- A leaderboard of a period now counts games as well as wins, so it cannot use this index.
DROP INDEX rated_wins;
