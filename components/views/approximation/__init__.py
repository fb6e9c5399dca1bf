"""The views of the Approximation tab."""
