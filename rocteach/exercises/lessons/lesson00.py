"""The check for the practice exercise in lesson 00."""

from rocteach.exercises.answers import Numbers

EXERCISES = {
    "1": Numbers(
        6 + 2,
        {
            "Those are the flu patients who are flagged. Some healthy patients are too.": 6,
            "Those are the healthy patients who are flagged. Add the flu patients.": 2,
            "Those are the patients who are not flagged. Use the other column.": 12,
            "That is at threshold 0.51. Move the slider one step to the right.": 9,
        },
    ),
}
