"""Both tabs in one file: a versioned zip of JSON and Parquet."""

from core.project.manifest import Project
from core.project.storage import SUFFIX, is_project, open_project, save_project

__all__ = ["SUFFIX", "Project", "is_project", "open_project", "save_project"]
