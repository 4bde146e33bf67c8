"""Everything Studytrail works out, with no user interface. `api.Course` is the way in."""
