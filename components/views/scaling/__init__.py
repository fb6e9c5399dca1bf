"""The views of the Scaling tab."""
