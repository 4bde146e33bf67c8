"""From a search log to a hierarchy of titled tasks."""
