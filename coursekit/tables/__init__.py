"""A user's own table: reading it, encoding it, and a model of it (lesson 16)."""
