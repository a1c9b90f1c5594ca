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
