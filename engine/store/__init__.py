"""The DuckDB store: all SQL, and the migrations."""
