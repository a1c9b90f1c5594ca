-- Names are only ever appended or blanked, and no index holds one, so SQLite never leaves a stray copy
-- of one in another page. See names.py.
CREATE TABLE appended_names (id INTEGER PRIMARY KEY, user_id INTEGER, guild_id INTEGER, name TEXT, bucket INTEGER);
INSERT INTO appended_names SELECT id, user_id, guild_id, name, user_id % 65521 FROM names ORDER BY id;
DROP TABLE names;
ALTER TABLE appended_names RENAME TO names;
CREATE INDEX names_by_bucket ON names (bucket);
CREATE INDEX names_by_guild ON names (guild_id);

-- Closed seasons. The one that is running has the next number.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    closed_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
CREATE INDEX rated_wins ON results (guild_id, game, ended_at, name_id, outcome, mu_after)
    WHERE outcome = 'won' AND mu_after IS NOT NULL;

-- Running totals of results: one row for each user in a game, a server and a season, under their latest name.
CREATE TABLE standings (
    name_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    season INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    departures INTEGER NOT NULL,
    rated_games INTEGER NOT NULL,
    rated_wins INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    PRIMARY KEY (name_id, game, season)
) WITHOUT ROWID;

INSERT INTO standings
SELECT ratings.name_id, ratings.game, 1, latest.guild_id,
    COUNT(*),
    COUNT(*) FILTER (WHERE outcome = 'won'),
    COUNT(*) FILTER (WHERE outcome = 'drew'),
    COUNT(*) FILTER (WHERE outcome = 'left'),
    COUNT(mu_after),
    COUNT(mu_after) FILTER (WHERE outcome = 'won'),
    mu, sigma
FROM ratings CROSS JOIN names AS latest CROSS JOIN names AS any_name CROSS JOIN results
WHERE latest.id = ratings.name_id
    AND any_name.bucket = latest.bucket AND any_name.user_id = latest.user_id AND any_name.guild_id + 0 = latest.guild_id
    AND results.name_id = any_name.id AND results.game = ratings.game
GROUP BY ratings.name_id, ratings.game, latest.guild_id, mu, sigma;

DROP TABLE ratings;
-- Without mu and sigma themselves, SQLite before 3.41 looks up the row of every player that it counts.
CREATE INDEX standings_in_order ON standings (guild_id, game, season, (mu - sigma), mu, sigma);

-- A digest of the server and the user, so that a bar outlasts `forget` with no id or name stored.
CREATE TABLE bars (guild_id INTEGER NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (guild_id, digest)) WITHOUT ROWID;

-- What moderators have done.
CREATE TABLE rulings (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    made_at REAL NOT NULL,
    kind TEXT NOT NULL,
    moderator_id INTEGER,  -- in names, like player_id, and NULL once forgotten
    player_id INTEGER,
    subject INTEGER,  -- a table's id, or a season's number
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

CREATE INDEX rulings_by_moderator ON rulings (moderator_id);
CREATE INDEX rulings_by_player ON rulings (player_id);

CREATE TABLE languages (
    guild_id INTEGER PRIMARY KEY,
    chosen TEXT,  -- by a moderator
    locale TEXT  -- as Discord last gave it, since boards are redrawn before servers arrive
);

-- One row for each user who has chosen, under the server in which they last did.
CREATE TABLE preferences (name_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, auto_pass INTEGER NOT NULL);
CREATE INDEX preferences_by_guild ON preferences (guild_id);

CREATE INDEX set_aside_tables ON tables (updated_at) WHERE status = 'set-aside';

CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0,  -- the version that reached the channel, noted once it has ended
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    state TEXT NOT NULL,
    posts TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX one_open_night_a_channel ON nights (channel_id) WHERE status IN ('sign-up', 'playing');
CREATE INDEX unshown_nights ON nights (id) WHERE shown < version;
CREATE INDEX nights_by_guild ON nights (guild_id);

-- The director is number 0. A row goes when its user is forgotten.
CREATE TABLE night_people (
    night_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name_id INTEGER NOT NULL,
    PRIMARY KEY (night_id, number)
) WITHOUT ROWID;
CREATE INDEX night_people_by_name ON night_people (name_id);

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
