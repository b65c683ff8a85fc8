"""The table editor that both tabs use."""

from desktop_app.sheet.sheet import Sheet

__all__ = ["Sheet"]
