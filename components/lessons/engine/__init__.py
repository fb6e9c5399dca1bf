"""What a lesson is made of, and how a step reaches the browser."""
