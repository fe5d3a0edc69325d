"""Who words the next line: a model that follows a brief, or a small one that code guides."""
