"""Pseudonymisation: finding what identifies people, and replacing it. See docs/privacy.md."""
