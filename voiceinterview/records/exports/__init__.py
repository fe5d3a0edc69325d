"""Interviews as files for analysis tools and readers. See docs/exporting.md."""
