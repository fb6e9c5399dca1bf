"""The views of the Cases tab."""
