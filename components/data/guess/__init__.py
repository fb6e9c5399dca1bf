"""What a file's rows, columns and cells mean, whichever format they came in.

`sheets` picks a sheet, one of the `from_` modules makes a `Draft` of it, and `finish` makes that a `Table`.
"""
