"""What a teacher hands out: copies of the course, and worksheets."""
