-- `revision` rises with every change to a course's data, so results can tell that they are out of date.
CREATE TABLE courses (
    course INTEGER NOT NULL, name VARCHAR NOT NULL, key VARCHAR NOT NULL,
    simulated BOOLEAN NOT NULL, revision INTEGER NOT NULL
);

-- Rows are kept as each file gave them and merged when read, so that any upload can be taken out again.
-- `batch` joins the files of one import. `options` is a ReadOptions as JSON.
CREATE TABLE uploads (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, batch INTEGER NOT NULL,
    file VARCHAR NOT NULL, digest VARCHAR NOT NULL, layout VARCHAR NOT NULL, options VARCHAR NOT NULL,
    imported_at TIMESTAMP NOT NULL, kept BIGINT NOT NULL, rejected BIGINT NOT NULL
);

-- `who` is everything that a file says to identify a person.
CREATE TABLE people (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, on_roster BOOLEAN NOT NULL,
    section VARCHAR, role VARCHAR, has_left BOOLEAN, left_on TIMESTAMP
);

-- Times are UTC. Where `_is_date` is true the file gave a bare date, kept as its midnight.
-- `turn` orders rows of one time, and `event` tells apart rows that are otherwise equal.
CREATE TABLE activity (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL,
    time TIMESTAMP NOT NULL, time_is_date BOOLEAN NOT NULL, turn INTEGER, action VARCHAR NOT NULL,
    text VARCHAR, url VARCHAR, title VARCHAR, resource VARCHAR,
    seconds DOUBLE, count INTEGER, assignment VARCHAR, status BIGINT, event BIGINT
);

-- A null status means that the file had an empty cell.
CREATE TABLE scores (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, position INTEGER NOT NULL,
    assessment VARCHAR NOT NULL, score DOUBLE, max_score DOUBLE, status VARCHAR, attempt INTEGER,
    item VARCHAR, concept VARCHAR, response VARCHAR, test VARCHAR, phase VARCHAR,
    time TIMESTAMP, time_is_date BOOLEAN, due TIMESTAMP, due_is_date BOOLEAN
);

CREATE TABLE resources (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, position INTEGER NOT NULL, resource VARCHAR NOT NULL,
    title VARCHAR, url VARCHAR, format VARCHAR, concepts VARCHAR, text VARCHAR, is_document BOOLEAN
);

CREATE TABLE concepts (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, position INTEGER NOT NULL,
    concept VARCHAR NOT NULL, "group" VARCHAR, synonyms VARCHAR
);

CREATE TABLE assignments (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, position INTEGER NOT NULL, assignment VARCHAR NOT NULL,
    start TIMESTAMP NOT NULL, start_is_date BOOLEAN NOT NULL, "end" TIMESTAMP, end_is_date BOOLEAN
);

-- `trial` counts the restarts of a clock.
CREATE TABLE gaze (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, recording VARCHAR NOT NULL,
    stimulus VARCHAR, trial INTEGER NOT NULL, time_ms DOUBLE NOT NULL, x DOUBLE, y DOUBLE, pupil DOUBLE, pixels_per_degree DOUBLE,
    started TIMESTAMP, started_is_date BOOLEAN
);

-- A tracker's own events, used only where there are no samples.
CREATE TABLE gaze_events (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, position INTEGER NOT NULL,
    recording VARCHAR NOT NULL, stimulus VARCHAR, kind VARCHAR NOT NULL,
    start_ms DOUBLE NOT NULL, end_ms DOUBLE NOT NULL, x DOUBLE, y DOUBLE
);

CREATE TABLE recordings (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, recording VARCHAR NOT NULL,
    tracker VARCHAR, unit VARCHAR, accuracy DOUBLE, rate_hz DOUBLE, screen_width DOUBLE, screen_height DOUBLE,
    pixels_per_degree DOUBLE, started TIMESTAMP, started_is_date BOOLEAN
);

CREATE TABLE areas (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, position INTEGER NOT NULL,
    stimulus VARCHAR NOT NULL, aoi VARCHAR NOT NULL,
    x0 DOUBLE NOT NULL, y0 DOUBLE NOT NULL, x1 DOUBLE NOT NULL, y1 DOUBLE NOT NULL,
    word VARCHAR, correct VARCHAR, item VARCHAR
);

CREATE TABLE pictures (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, stimulus VARCHAR NOT NULL,
    content BLOB NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL
);

CREATE TABLE essays (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, position INTEGER NOT NULL,
    phase VARCHAR NOT NULL, text VARCHAR NOT NULL, test VARCHAR, time TIMESTAMP, time_is_date BOOLEAN
);

CREATE TABLE ratings (
    course INTEGER NOT NULL, upload INTEGER NOT NULL, who VARCHAR NOT NULL, position INTEGER NOT NULL,
    level INTEGER NOT NULL, assignment VARCHAR, rater VARCHAR
);

-- What the teacher has decided, which outlasts every upload. store/decisions.py lists the kinds.
CREATE TABLE decisions (
    course INTEGER NOT NULL, kind VARCHAR NOT NULL, who VARCHAR NOT NULL, subject VARCHAR NOT NULL,
    value VARCHAR NOT NULL, made_at TIMESTAMP NOT NULL
);

-- Worked out from `people` and `decisions` in the transaction that changes it.
CREATE TABLE members (course INTEGER NOT NULL, who VARCHAR NOT NULL, student VARCHAR NOT NULL);
CREATE TABLE students (
    course INTEGER NOT NULL, student VARCHAR NOT NULL, name VARCHAR, email VARCHAR, section VARCHAR,
    on_roster BOOLEAN NOT NULL, staff BOOLEAN NOT NULL, looks_like_staff BOOLEAN NOT NULL,
    has_left BOOLEAN NOT NULL, left_on TIMESTAMP
);

-- The last analysis of each course. Its tables are in the schema `results`, which is only a cache:
-- it is dropped and worked out again whenever `method` differs from the running release's.
CREATE TABLE analyses (
    course INTEGER NOT NULL, revision INTEGER NOT NULL, method VARCHAR NOT NULL,
    as_of DATE, reference_day DATE
);
