-- The tables of an analysis. They need no migrations: a change here makes every course be analysed again.
CREATE SCHEMA results;

CREATE TABLE results.students (course INTEGER, student VARCHAR, has_left BOOLEAN);

CREATE TABLE results.weekly (
    course INTEGER, student VARCHAR, assignment VARCHAR, week DATE,
    searches BIGINT, pages BIGINT, snapshots BIGINT
);

CREATE TABLE results.stages (course INTEGER, stage VARCHAR, digest VARCHAR);

CREATE TABLE results.searches (
    course INTEGER, student VARCHAR, assignment VARCHAR, log BIGINT, time TIMESTAMP, time_is_date BOOLEAN,
    clock DOUBLE, query VARCHAR, count BIGINT, terms VARCHAR, needless VARCHAR, rewords BOOLEAN,
    merit DOUBLE,
    coarsest BIGINT, coarser BIGINT, usual BIGINT, finer BIGINT, finest BIGINT,
    concept VARCHAR, concept_group VARCHAR, peak_parent BIGINT, peak_edge FLOAT, peak_radius FLOAT,
    seconds DOUBLE, pages BIGINT, longest_read DOUBLE, last_url VARCHAR, last_title VARCHAR,
    builds BIGINT, failed_builds BIGINT, lines_added BIGINT, progressed BOOLEAN, code_concepts VARCHAR,
    task BIGINT, subtask BIGINT, task_title VARCHAR, subtask_title VARCHAR, new_terms BIGINT, term_count BIGINT,
    stuck BOOLEAN, need BIGINT, building DOUBLE, reading DOUBLE, progress DOUBLE, directness DOUBLE
);
CREATE TABLE results.tasks (
    course INTEGER, student VARCHAR, assignment VARCHAR, task BIGINT, title VARCHAR, time TIMESTAMP,
    time_is_date BOOLEAN, searches BIGINT, seconds DOUBLE, pages BIGINT, returns BIGINT, outcome VARCHAR,
    struggle VARCHAR, stuck_on VARCHAR, unfinished BOOLEAN
);
CREATE TABLE results.needs (
    course INTEGER, student VARCHAR, assignment VARCHAR, need BIGINT, title VARCHAR, searches BIGINT,
    seconds DOUBLE, stuck BOOLEAN, last_url VARCHAR, last_title VARCHAR
);
CREATE TABLE results.habits (
    course INTEGER, student VARCHAR, habit VARCHAR, pairs INTEGER, together INTEGER, chance DOUBLE, example VARCHAR
);

CREATE TABLE results.planning (
    course INTEGER, student VARCHAR, assignment VARCHAR, overall BOOLEAN, searches INTEGER,
    level INTEGER, score DOUBLE, basis VARCHAR, rubric DOUBLE, estimate DOUBLE,
    challenger DOUBLE, low INTEGER, high INTEGER, partly_rated BOOLEAN,
    building_met INTEGER, building_chances INTEGER, reading_met INTEGER, reading_chances INTEGER,
    progress_met INTEGER, progress_chances INTEGER, directness_met INTEGER, directness_chances INTEGER
);
CREATE TABLE results.planning_check (
    course INTEGER, method VARCHAR, kappa DOUBLE, macro_f1 DOUBLE, students INTEGER, took_over BOOLEAN
);
CREATE TABLE results.planning_agreement (
    course INTEGER, method VARCHAR, teacher INTEGER, estimate INTEGER, logs INTEGER
);

CREATE TABLE results.planning_raters (
    course INTEGER, rater VARCHAR, other VARCHAR, logs INTEGER, kappa DOUBLE, same DOUBLE
);

CREATE TABLE results.assessments (
    course INTEGER, assessment VARCHAR, max_score DOUBLE, test VARCHAR, phase VARCHAR, rule VARCHAR,
    marked INTEGER, median DOUBLE, mean DOUBLE, mean_of_attempts DOUBLE, alpha DOUBLE
);
CREATE TABLE results.pairs (course INTEGER, test VARCHAR, phase VARCHAR, assessment VARCHAR);
CREATE TABLE results.marks (
    course INTEGER, student VARCHAR, assessment VARCHAR, score DOUBLE, max_score DOUBLE, status VARCHAR,
    time TIMESTAMP, time_is_date BOOLEAN
);
CREATE TABLE results.gains (
    course INTEGER, student VARCHAR, test VARCHAR, pre DOUBLE, post DOUBLE, gain DOUBLE, noise DOUBLE
);
CREATE TABLE results.questions (
    course INTEGER, assessment VARCHAR, item VARCHAR, concept VARCHAR, students INTEGER,
    difficulty DOUBLE, discrimination DOUBLE, fault VARCHAR
);
CREATE TABLE results.moves (
    course INTEGER, test VARCHAR, kind VARCHAR, subject VARCHAR, students INTEGER, pre DOUBLE, post DOUBLE, margin DOUBLE
);
CREATE TABLE results.mastery (course INTEGER, student VARCHAR, concept VARCHAR, share DOUBLE, questions INTEGER);

CREATE TABLE results.essays (
    course INTEGER, student VARCHAR, test VARCHAR, phase VARCHAR, text VARCHAR,
    words INTEGER, concepts INTEGER, groups INTEGER
);
CREATE TABLE results.essay_concepts (
    course INTEGER, student VARCHAR, test VARCHAR, phase VARCHAR, concept VARCHAR, concept_group VARCHAR
);
CREATE TABLE results.word_origins (
    course INTEGER, student VARCHAR, test VARCHAR, word VARCHAR, origin VARCHAR, source VARCHAR, met INTEGER,
    concept_group VARCHAR
);

CREATE TABLE results.use (
    course INTEGER, student VARCHAR, assignment VARCHAR, week DATE, format VARCHAR, channel VARCHAR,
    opens BIGINT, seconds DOUBLE, estimated_seconds DOUBLE
);
CREATE TABLE results.library (
    course INTEGER, resource VARCHAR, title VARCHAR, url VARCHAR, format VARCHAR, listed BOOLEAN, is_named BOOLEAN,
    is_personal BOOLEAN, students INTEGER, opens BIGINT, seconds DOUBLE
);
CREATE TABLE results.sittings (course INTEGER, student VARCHAR, time TIMESTAMP, seconds DOUBLE);

CREATE TABLE results.recordings (
    course INTEGER, student VARCHAR, recording VARCHAR, started TIMESTAMP, started_is_date BOOLEAN,
    samples BIGINT, rate_hz DOUBLE, seconds DOUBLE, lost_share DOUBLE, pupil DOUBLE,
    fixations INTEGER, fixation_ms DOUBLE, saccades INTEGER, blinks INTEGER, withheld VARCHAR,
    tracker VARCHAR, precision DOUBLE, accuracy DOUBLE, working_accuracy DOUBLE, pixels_per_degree DOUBLE,
    screen_width DOUBLE, screen_height DOUBLE
);
CREATE TABLE results.gaze_events (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, kind VARCHAR,
    start_ms DOUBLE, end_ms DOUBLE, x DOUBLE, y DOUBLE
);
CREATE TABLE results.gaze_views (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, seconds DOUBLE, pupil_change DOUBLE,
    trace_seconds FLOAT[], steady_share FLOAT[], pupil_trace FLOAT[]
);
CREATE TABLE results.gaze_looks (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, start_ms DOUBLE, end_ms DOUBLE, x DOUBLE, y DOUBLE
);
CREATE TABLE results.gaze_dwell (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, aoi VARCHAR, word VARCHAR,
    dwell_ms DOUBLE, first_ms DOUBLE, returns DOUBLE, engaged DOUBLE, withheld VARCHAR
);
CREATE TABLE results.gaze_questions (
    course INTEGER, student VARCHAR, recording VARCHAR, stimulus VARCHAR, seconds DOUBLE, is_right DOUBLE,
    wavering DOUBLE, saw_right DOUBLE, blind DOUBLE, withheld VARCHAR
);

CREATE TABLE results.support (
    course INTEGER, student VARCHAR, priority DOUBLE, flagged BOOLEAN, is_new BOOLEAN, reasons VARCHAR,
    active_days INTEGER, recent_days INTEGER, idle_days INTEGER, due INTEGER, missed INTEGER, average DOUBLE
);
CREATE TABLE results.recommendations (
    course INTEGER, student VARCHAR, rank INTEGER, resource VARCHAR, title VARCHAR, url VARCHAR, reason VARCHAR,
    topic VARCHAR, step INTEGER
);
CREATE TABLE results.replay (course INTEGER, method VARCHAR, students INTEGER, found DOUBLE, ndcg DOUBLE);
