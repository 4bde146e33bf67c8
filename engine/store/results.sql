-- The tables of an analysis. They need no migrations: a change here makes every course be analysed again.
CREATE SCHEMA results;

CREATE TABLE results.students (course INTEGER, student VARCHAR, has_left BOOLEAN);

CREATE TABLE results.weekly (
    course INTEGER, student VARCHAR, assignment VARCHAR, week DATE,
    searches BIGINT, pages BIGINT, snapshots BIGINT
);

CREATE TABLE results.searches (
    course INTEGER, student VARCHAR, assignment VARCHAR, time TIMESTAMP, time_is_date BOOLEAN,
    query VARCHAR, count INTEGER, task INTEGER, subtask INTEGER, task_title VARCHAR, subtask_title VARCHAR,
    concept VARCHAR, seconds DOUBLE, pages INTEGER, longest_read DOUBLE,
    builds INTEGER, failed_builds INTEGER, lines_added INTEGER, progressed BOOLEAN,
    building DOUBLE, reading DOUBLE, progress DOUBLE, directness DOUBLE
);

CREATE TABLE results.planning (
    course INTEGER, student VARCHAR, assignment VARCHAR, overall BOOLEAN, searches INTEGER,
    level INTEGER, score DOUBLE, basis VARCHAR, rubric DOUBLE, estimate DOUBLE,
    building_met INTEGER, building_chances INTEGER, reading_met INTEGER, reading_chances INTEGER,
    progress_met INTEGER, progress_chances INTEGER, directness_met INTEGER, directness_chances INTEGER
);
CREATE TABLE results.planning_check (
    course INTEGER, method VARCHAR, kappa DOUBLE, macro_f1 DOUBLE, students INTEGER, took_over BOOLEAN
);
CREATE TABLE results.planning_agreement (
    course INTEGER, method VARCHAR, teacher INTEGER, estimate INTEGER, logs INTEGER
);

CREATE TABLE results.assessments (
    course INTEGER, assessment VARCHAR, max_score DOUBLE, test VARCHAR, phase VARCHAR, rule VARCHAR,
    marked INTEGER, median DOUBLE, mean DOUBLE, mean_of_attempts DOUBLE
);
CREATE TABLE results.marks (
    course INTEGER, student VARCHAR, assessment VARCHAR, score DOUBLE, max_score DOUBLE, status VARCHAR,
    time TIMESTAMP, time_is_date BOOLEAN
);
CREATE TABLE results.gains (course INTEGER, student VARCHAR, test VARCHAR, pre DOUBLE, post DOUBLE, gain DOUBLE);

CREATE TABLE results.recordings (
    course INTEGER, student VARCHAR, recording VARCHAR, started TIMESTAMP, started_is_date BOOLEAN,
    samples BIGINT, rate_hz DOUBLE, seconds DOUBLE, lost_share DOUBLE, pupil DOUBLE,
    fixations INTEGER, fixation_ms DOUBLE, saccades INTEGER, blinks INTEGER, withheld VARCHAR
);
CREATE TABLE results.gaze_events (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, kind VARCHAR,
    start_ms DOUBLE, end_ms DOUBLE, x DOUBLE, y DOUBLE
);
CREATE TABLE results.gaze_views (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR,
    x_from DOUBLE, x_to DOUBLE, y_from DOUBLE, y_to DOUBLE, heat FLOAT[],
    pupil_seconds FLOAT[], pupil_change FLOAT[]
);

CREATE TABLE results.support (
    course INTEGER, student VARCHAR, priority DOUBLE, flagged BOOLEAN, reasons VARCHAR,
    active_days INTEGER, recent_days INTEGER, idle_days INTEGER, due INTEGER, missed INTEGER, average DOUBLE
);
CREATE TABLE results.recommendations (
    course INTEGER, student VARCHAR, rank INTEGER, resource VARCHAR, title VARCHAR, url VARCHAR, reason VARCHAR
);
