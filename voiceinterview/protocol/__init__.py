"""What to ask: open and closed questions, and the protocols and instruments that are made of them."""
