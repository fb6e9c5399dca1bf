"""What every page stands on: the store's tables, guards, uploads and progress."""
