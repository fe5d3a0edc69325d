"""Reading across interviews: answers by question, and themes."""
