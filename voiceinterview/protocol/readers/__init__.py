"""Reads guides and instruments from text, Word, tables, YAML and Qualtrics."""
