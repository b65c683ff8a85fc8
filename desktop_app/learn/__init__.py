"""The Learn tab."""

from desktop_app.learn.page import LearnPage

__all__ = ["LearnPage"]
