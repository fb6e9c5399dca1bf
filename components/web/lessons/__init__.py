"""The Lessons pages."""
