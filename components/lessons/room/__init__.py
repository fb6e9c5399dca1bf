"""A live room: an instructor steers it, and students follow and answer."""
