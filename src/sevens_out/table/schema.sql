-- Format 1. A change here needs a new format number, a migration and a fixture (docs/saving.md).

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    setup TEXT NOT NULL,
    started_at TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    length INTEGER NOT NULL DEFAULT 0,
    -- Copied from the log with each write, so that a game can be found without replaying it.
    played_at TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    names TEXT NOT NULL DEFAULT '[]'
);

CREATE INDEX games_by_recency ON games (finished, played_at);

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
