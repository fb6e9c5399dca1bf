"""The rules that guess what a file's rows, columns and cells mean."""
