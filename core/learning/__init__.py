"""Lessons, generated practice, the glossary and the printed worksheet."""
