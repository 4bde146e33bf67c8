"""Eye trackers' exports: units, marks for a lost sample, and what each file says of its screen."""
