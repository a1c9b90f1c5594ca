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
