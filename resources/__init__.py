"""Data files: examples, lessons, templates and the icon. Read them through importlib.resources."""
