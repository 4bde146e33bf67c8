"""Marks and pre/post gains."""
