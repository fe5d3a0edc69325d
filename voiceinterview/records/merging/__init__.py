"""Another data folder, brought into this one. See docs/importing.md."""
