-- Format 3. A change here needs a new format number, a migration and a fixture (docs/formats.md).

CREATE TABLE IF NOT EXISTS people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL,  -- two people share one only if an earlier release let them sit together
    piece TEXT NOT NULL,
    colour TEXT NOT NULL,
    level TEXT,
    group_name TEXT,
    computer INTEGER NOT NULL,
    kept INTEGER NOT NULL  -- listed even with no game and no answer
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS people_by_key ON people (key);

-- How a file from before a merge, a respelling or an erasure is understood.
CREATE TABLE IF NOT EXISTS aliases (
    alias TEXT NOT NULL,  -- a former id, or a hash of a former name
    until TEXT NOT NULL,
    person TEXT REFERENCES people ON DELETE SET NULL,  -- null once they are erased
    PRIMARY KEY (alias, until)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL,
    setup TEXT NOT NULL,
    started_at TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    edition INTEGER NOT NULL DEFAULT 0,  -- how often the game has been rewritten, and not just added to
    length INTEGER NOT NULL DEFAULT 0,
    latest TEXT,  -- the answer, skip or change of level, if one came after the last event
    shared INTEGER NOT NULL DEFAULT 0,
    last_guest INTEGER,  -- the code has changed since: later devices don't see it
    by_guests INTEGER NOT NULL DEFAULT 0,
    lesson_table INTEGER,  -- its number in its lesson
    closed INTEGER NOT NULL DEFAULT 0,  -- its lesson has ended, or its last child has gone
    rematch INTEGER REFERENCES games ON DELETE SET NULL,
    damage TEXT,  -- why it could not be carried over from format 1
    -- Copied from the log with each write, so that a game can be found without replaying it.
    played_at TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    counted INTEGER NOT NULL DEFAULT 0,  -- whether `figures` includes it
    lesson TEXT
);

CREATE INDEX IF NOT EXISTS games_by_recency ON games (finished, played_at);
CREATE INDEX IF NOT EXISTS games_by_uuid ON games (uuid);
CREATE INDEX IF NOT EXISTS games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
CREATE INDEX IF NOT EXISTS games_of_lesson ON games (lesson) WHERE lesson IS NOT NULL;
CREATE INDEX IF NOT EXISTS games_to_count ON games (id) WHERE counted = 0;
CREATE INDEX IF NOT EXISTS games_damaged ON games (id) WHERE damage IS NOT NULL;

CREATE TABLE IF NOT EXISTS lessons (
    id TEXT PRIMARY KEY,
    group_name TEXT,
    choices TEXT NOT NULL,
    began_at TEXT NOT NULL,
    ended_at TEXT,
    on_a_tablet INTEGER NOT NULL DEFAULT 0  -- it was opened here by a link, and is to be handed in
) WITHOUT ROWID;

-- The tables as the teacher dealt them.
CREATE TABLE IF NOT EXISTS places (
    lesson TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    number INTEGER NOT NULL,
    PRIMARY KEY (lesson, person)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- Every name that a game has seated. Its set-up and events know them only by `who`.
CREATE TABLE IF NOT EXISTS sitters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    who INTEGER NOT NULL,
    name TEXT NOT NULL,
    person TEXT REFERENCES people,  -- null once they are erased
    level TEXT,
    seat INTEGER NOT NULL,
    seated INTEGER NOT NULL DEFAULT 0,  -- the seat is theirs now
    present INTEGER NOT NULL DEFAULT 0,  -- and they have not left it
    -- What this game has added to `figures`.
    counts TEXT,
    best_turn INTEGER,
    longest_run INTEGER,
    PRIMARY KEY (game, who)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS sitters_by_person ON sitters (person, seated, best_turn);
CREATE INDEX IF NOT EXISTS sitters_by_run ON sitters (person, longest_run);

CREATE TABLE IF NOT EXISTS questions (
    id INTEGER PRIMARY KEY,
    game INTEGER,  -- null once the game is deleted
    uuid TEXT NOT NULL,  -- the game's
    event INTEGER NOT NULL,
    place TEXT NOT NULL,  -- among the questions that this event raised
    person TEXT REFERENCES people,
    body TEXT NOT NULL,
    -- Copied from the body, so that answers can be counted without reading it.
    answered_at TEXT,
    day TEXT,
    tries INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    right_first_time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    skill TEXT NOT NULL,
    slips TEXT NOT NULL,
    UNIQUE (uuid, event, place, game)
);

CREATE INDEX IF NOT EXISTS questions_by_person ON questions (person, answered_at);
CREATE INDEX IF NOT EXISTS questions_by_day ON questions (person, day);

-- Each time that a grown-up has picked a child's stage.
CREATE TABLE IF NOT EXISTS starts (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    at TEXT NOT NULL,
    stage TEXT NOT NULL,
    PRIMARY KEY (person, at)
) WITHOUT ROWID;

-- Where a child stood at the end of a day, so that their earlier answers need not be read again.
CREATE TABLE IF NOT EXISTS learners (
    person TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    day TEXT NOT NULL,
    until TEXT NOT NULL,  -- the time of the last answer that it includes
    body TEXT NOT NULL
) WITHOUT ROWID;

-- Running totals, kept with each write so that no report has to read every game.
CREATE TABLE IF NOT EXISTS progress (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    skill TEXT NOT NULL,
    asked INTEGER NOT NULL,
    right_first_time INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (person, kind, skill, day)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS slips (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    slip TEXT NOT NULL,
    day TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (person, slip, day)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS figures (
    person TEXT PRIMARY KEY,  -- empty for the erased, whose rolls still say if the dice are fair
    counts TEXT NOT NULL
) WITHOUT ROWID;

-- Phones and tablets that have given the join code. Only a hash of each one's secret is kept.
CREATE TABLE IF NOT EXISTS devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash TEXT NOT NULL UNIQUE
);

CREATE TABLE IF NOT EXISTS seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    device INTEGER REFERENCES devices ON DELETE CASCADE,  -- null for the host
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

-- The last entry that each open page has had saved, so that one sent again is recognised.
CREATE TABLE IF NOT EXISTS receipts (
    sender TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
