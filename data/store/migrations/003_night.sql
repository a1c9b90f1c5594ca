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
