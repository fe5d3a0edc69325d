"""Transcripts made elsewhere, as records. See docs/importing.md."""
