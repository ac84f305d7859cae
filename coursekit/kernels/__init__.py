"""The algorithms of the course, in NumPy. README.md gives the order in which to read them."""
