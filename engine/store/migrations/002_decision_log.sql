-- A decision is a typed record: `kind` names a class in model/decisions, and `body` has its fields as JSON.
-- Those of one `change` are taken back together. `made_for` and `anchors` find its student (people/anchors.py).
-- decision_log.py fills this table from the old one.
ALTER TABLE decisions RENAME TO first_decisions;
CREATE TABLE decisions (
    course INTEGER NOT NULL, number BIGINT NOT NULL, change BIGINT NOT NULL,
    kind VARCHAR NOT NULL, body VARCHAR NOT NULL, made_at TIMESTAMP NOT NULL, made_by VARCHAR,
    made_for VARCHAR[] NOT NULL, anchors VARCHAR[] NOT NULL
);

-- `timezone` is the latest decision's, or else `first_timezone`. No decision's number is ever used again.
ALTER TABLE courses ADD COLUMN first_timezone VARCHAR;
ALTER TABLE courses ADD COLUMN timezone VARCHAR;
ALTER TABLE courses ADD COLUMN decisions_made BIGINT;

-- A time that named no zone, as its file gave it. The column beside it is that time in the course's zone, as UTC.
ALTER TABLE activity ADD COLUMN time_as_written TIMESTAMP;
ALTER TABLE scores ADD COLUMN time_as_written TIMESTAMP;
ALTER TABLE scores ADD COLUMN due_as_written TIMESTAMP;
ALTER TABLE assignments ADD COLUMN start_as_written TIMESTAMP;
ALTER TABLE assignments ADD COLUMN end_as_written TIMESTAMP;
ALTER TABLE gaze ADD COLUMN started_as_written TIMESTAMP;
ALTER TABLE recordings ADD COLUMN started_as_written TIMESTAMP;
ALTER TABLE essays ADD COLUMN time_as_written TIMESTAMP;
