"""What authors need and learners do not."""
