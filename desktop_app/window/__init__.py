"""The main window around the tabs: its menus, its files, and how data comes in."""

from desktop_app.window.window import Window

__all__ = ["Window"]
