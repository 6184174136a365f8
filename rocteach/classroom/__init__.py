"""A learner's folder, and what a teacher hands out and marks."""
