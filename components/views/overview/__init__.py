"""The views of the Overview tab."""
