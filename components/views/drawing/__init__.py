"""What every figure is made of: marks, axes, labels and the theme."""
