-- Written for SQLite. postgres.py renames the types, and a semicolon always ends a statement.

CREATE TABLE cyclemental (schema_version INTEGER NOT NULL);
INSERT INTO cyclemental VALUES (0);

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE guilds (id INTEGER PRIMARY KEY, left_at REAL);

CREATE TABLE default_rules (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, game)
);

-- Resolved rules are larger than a game's moves, and most games share theirs.
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, rules BLOB NOT NULL);  -- zlib

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    seed TEXT,  -- in decimal, as 128 bits fit no integer column
    players INTEGER NOT NULL,
    wake_at REAL,
    updated_at REAL NOT NULL,
    reckoned INTEGER NOT NULL DEFAULT 0,
    -- A hash of all that a move leaves alone. Empty once the table has ended,
    -- and NULL when it was changed by something other than a commit.
    fingerprint TEXT,
    posts TEXT NOT NULL DEFAULT '',
    sheet TEXT NOT NULL,
    rules_id INTEGER NOT NULL,
    packed_moves BLOB  -- zlib of JSON, where the moves go when the table ends
);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX open_tables ON tables (guild_id, status) WHERE status IN ('lobby', 'playing');
CREATE INDEX unshown_endings ON tables (id) WHERE status IN ('finished', 'closed') AND shown < version;
CREATE INDEX finished_in_order ON tables (updated_at, id) WHERE status = 'finished';
CREATE INDEX finished_by_guild ON tables (guild_id, game, updated_at) WHERE status = 'finished';
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tables_by_rules ON tables (rules_id);

CREATE TABLE moves (
    table_id INTEGER NOT NULL,
    version INTEGER NOT NULL,  -- the commit that brought it
    step INTEGER NOT NULL,
    text TEXT NOT NULL,
    maker TEXT NOT NULL,
    PRIMARY KEY (table_id, version, step)
) WITHOUT ROWID;

-- The only place that holds a user's id or name, and small enough to rewrite when one is forgotten.
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (user_id, guild_id, name)
);

CREATE TABLE people (
    table_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    role TEXT NOT NULL,
    name_id INTEGER,  -- NULL once forgotten
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX people_by_name ON people (name_id);

CREATE TABLE results (
    table_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name_id INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    ended_at REAL NOT NULL,
    mu_before REAL,
    sigma_before REAL,
    mu_after REAL,  -- NULL for an unrated result
    sigma_after REAL,
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX results_by_guild ON results (guild_id, game, ended_at);
CREATE INDEX results_by_name ON results (name_id);

-- One row for each user with a result in a game on a server, under the name of their latest.
CREATE TABLE ratings (
    name_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    mu REAL,
    sigma REAL,
    PRIMARY KEY (name_id, game)
) WITHOUT ROWID;
