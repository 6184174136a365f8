"""The concept quiz. Each wrong option is a misconception that one lesson corrects."""

from html import escape

from IPython.display import display

LESSONS = {
    1: "01_confusion_matrix",
    2: "02_threshold_table",
    3: "03_roc_curve",
    4: "04_auc_as_ranking",
    5: "05_multiclass",
    6: "06_imbalance",
    7: "07_choosing_a_threshold",
    8: "08_pitfalls",
    9: "09_uncertainty",
}
RIGHT = 0  # stands where a wrong option names its lesson

# question: [(lesson, option, reason), ...]
QUESTIONS = {
    "At its threshold, a flu test has a true positive rate (TPR) of 0.75. What follows?": [
        (1, "Three in four of its alarms are right.",
         "That is precision, which divides by everyone flagged. TPR divides by the ill."),
        (RIGHT, "It flags three in four of the people who have flu.",
         "TPR is the share of positives that are flagged."),
        (3, "This threshold has an ROC curve of its own, with points (TPR, FPR).",
         "A threshold is one point, written (FPR, TPR). The curve takes every threshold."),
    ],
    "You try each score as the threshold, and flag when score ≥ threshold. What is true?": [
        (2, "The highest score gives the point (0, 0).",
         "The highest score still flags its own case."),
        (2, "Using > in place of ≥ would give the same points.",
         "With > the lowest score is never flagged, so (1, 1) is lost."),
        (RIGHT, "One more threshold is needed to flag nobody.",
         "It lies above every score, and gives (0, 0)."),
    ],
    "You lower the threshold by one step. What is certain?": [
        (RIGHT, "Neither TPR nor the false positive rate (FPR) falls.",
         "Everyone who was flagged stays flagged."),
        (2, "Precision falls as recall rises.",
         "If the newly flagged case is positive, precision rises or stays at 1."),
        (3, "TPR and FPR both rise, as they always do.",
         "A positive raises only TPR, and a negative only FPR."),
    ],
    "A model has an AUC of 0.9. What does that tell you?": [
        (4, "It classifies 90% of all the cases correctly.",
         "That is accuracy, which depends on a threshold. AUC has none."),
        (7, "Its scores can be trusted as probabilities.",
         "Divide every score by 100, and the AUC stays the same."),
        (RIGHT, "A positive outscores a negative in 90% of pairs.",
         "AUC is the share of positive-negative pairs in the right order."),
    ],
    "Your code reports an AUC of 0.2. What now?": [
        (4, "Repair the formula: AUC lies between 0.5 and 1.",
         "AUC runs from 0 to 1. Below 0.5, most pairs are in the wrong order."),
        (RIGHT, "Look for the cause, such as the wrong class.",
         "It is usually a swapped label or column, and in a small sample it may be luck."),
        (4, "Flip the scores, report 0.8 and move on.",
         "That hides a bug, or turns bad luck into a good result."),
    ],
    "Model A has an AUC of 0.5 and model B of 0.7. What can you conclude?": [
        (4, "A's scores tell nothing about the classes.",
         "The ranking PNNP has AUC 0.5, yet finds half the positives with no false alarm."),
        (RIGHT, "B orders more pairs correctly.",
         "That is all that AUC measures. For the rest, look at the curves."),
        (4, "B is the better model, whatever the job.",
         "Curves can cross, and A may be better at the threshold that you need."),
    ],
    "Three classes have 900, 90 and 10 cases, and all three matter. Which average suits?": [
        (RIGHT, "Macro, along with each class's own AUC.",
         "Macro gives a rare class the same say as a common one."),
        (5, "Micro, because it pools every single case.",
         "Giving everyone the class shares as scores already gets a micro AUC of 0.945."),
        (5, "Weighted, because it allows for class sizes.",
         "It gives the rarest class 1% of the say, so a failure there is hidden."),
    ],
    "One payment in 10,000 is fraud, and a detector has an AUC of 0.95. What is true?": [
        (6, "The many honest payments have inflated the AUC.",
         "Repeating every negative leaves the AUC as it was."),
        (6, "Above 0.9, the detector is excellent for the job.",
         "At this rarity, that AUC can go with a precision near 0.1%."),
        (RIGHT, "Nearly all of its alarms may be false.",
         "A small share of very many negatives outnumbers the positives."),
    ],
    "A missed fraud costs 50 times as much as a false alarm. How do you set the threshold?": [
        (7, "Maximise F1, which is best for the business.",
         "F1 knows nothing about your costs."),
        (RIGHT, "Try each distinct score, and take the cheapest.",
         "Do so on validation data, then measure once on test data."),
        (6, "Search np.linspace(0, 1, 100), which cannot miss the best.",
         "Scores for a rare event can all lie under the first step."),
    ],
    "What should go into roc_auc_score(y_true, ...)?": [
        (RIGHT, "Any score that ranks the cases.",
         "A probability, a blood level and a regression's output all do."),
        (8, "The labels from a classifier's predict.",
         "Labels give one threshold, and the area is then the balanced accuracy."),
        (8, "For a regression, its output cut into 0 and 1.",
         "Only the truth must be binary. Cutting the output throws the ranking away."),
    ],
    "Positives are very rare in your training data. What can you count on?": [
        (8, "Class weights or oversampling will raise the AUC.",
         "They often barely move the ranking, and they spoil the probabilities."),
        (8, "Stratifying will put a positive in every batch.",
         "It keeps the ratio, so most small batches hold no positive."),
        (RIGHT, "A stratified split will keep the class ratio.",
         "Each part gets its share of the positives, and no more."),
    ],
    "A study picks its features on all rows, then reports AUC 0.93 on 20 test cases. So?": [
        (8, "This leak is no worse than scaling on all rows.",
         "Scaling sees no labels. Selection does, and can turn noise into an AUC of 0.9."),
        (RIGHT, "The figure is both flattered and uncertain.",
         "The test labels helped to build the model, and 20 cases give a wide interval."),
        (9, "Without the leak, its AUC would be exact.",
         "An AUC is an estimate. With 10 + 10 cases it can be off by 0.2."),
    ],
}  # fmt: skip


def _option(letter: str, lesson: int, option: str, reason: str) -> str:
    verdict = f"<b>✓ Right.</b> {escape(reason)}"
    if lesson != RIGHT:
        link = f'<a href="{LESSONS[lesson]}.ipynb">lesson {lesson:02}</a>'
        verdict = f"<b>✗ No.</b> {escape(reason)} See {link}."
    return (
        f"<details><summary>({letter}) {escape(option)}</summary>"
        f"<blockquote>{verdict}</blockquote></details>"
    )


def quiz() -> None:
    """Show the twelve questions. Options unfold on a click, so the quiz needs no kernel."""
    page, plain = [], []
    for position, (question, options) in enumerate(QUESTIONS.items(), start=1):
        lettered = list(zip("abc", options, strict=True))
        page.append(f"<p><br><b>{position}. {escape(question)}</b></p>")
        page += [_option(letter, *option) for letter, option in lettered]
        plain += [f"{position}. {question}", *(f"   ({x}) {option[1]}" for x, option in lettered)]
    display({"text/html": "\n".join(page), "text/plain": "\n".join(plain)}, raw=True)
