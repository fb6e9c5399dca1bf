"""The views of the Variables tab."""
