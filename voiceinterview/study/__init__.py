"""The centre: a study, and every operation on it. Commands, screens and programs all call it."""
