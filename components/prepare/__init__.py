"""From a table's columns to the matrix that is fitted."""
