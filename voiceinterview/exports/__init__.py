"""Every format that leaves: for analysis tools and readers, and as memory for agent frameworks."""
