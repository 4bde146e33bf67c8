"""Adding files to a course: a plan, saving it, and undoing it."""
