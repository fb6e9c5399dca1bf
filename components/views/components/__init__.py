"""The views of the Components tab."""
