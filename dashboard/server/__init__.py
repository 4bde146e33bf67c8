"""Serving: the guard, sign-in, downloads, and the worker that analyses."""
