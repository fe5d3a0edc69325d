"""What a reply means. Patterns and a classifier nominate, a model reads, and the person confirms."""
