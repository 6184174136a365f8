"""What the course asks: each lesson's `EXERCISES`, and the quiz's questions.

Messages here are plain sentences. They are translated where they are shown.
"""
