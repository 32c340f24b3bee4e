"""Stored exchanges: their file format, and what makes two requests the same."""
