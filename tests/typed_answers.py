"""Answers as people type them: the exercise, the text, its status, and words of its message.

A notebook (test_exercises.py) and the site (test_site_checks.py) must both give these.
"""

import re

from tests.examples import solution_code

RIGHT, WRONG, UNREAD = "right", "wrong", "not understood"

_RIGHT = {
    "0.1": ["8", "6 + 2", "6+2", "６＋２", "08", "8.", "flagged = 6 + 2", "10 − 2", "-(-8)"],
    "1.1": [
        "45,5,15,135",
        "45，5，15，135",
        "45 5 15 135",
        "45; 5; 15; 135",
        "【４５、5、15、135】",
        "[[45, 5], [15, 135]]",
        "[45, 50 - 45, 60 - 45, 150 - 15]",
        "45, 5, 15, and 135",
    ],
    "1.2": [
        *("0.67", ".667", "0.67.", '"0.67"', "0。67", "0,67", "0,667", "０，６７"),
        *("67%", "67 ％", "66,7 %", "12 / 18", "12 ÷ 18", "12 out of 18"),
        *("12 / (12 + 6)", "１２／（１２＋６）", "12/[12+6]", "12 / (12 + 6) = 0.67"),
    ],
    "2.1": ["3,2", "(3, 2)", "3 and 2", "3\u00a02", "3\u30002"],
    "3.1": ["0.2,0.7", "0,2 0,7", "0,2; 0,7", "(0,2, 0,7)", "6/30 7/10", "20% 70%"],
    "3.3": ["PNPPNNPN", '"pnppnnpn"', "P N P P N N P N", "Ｐ，Ｎ，Ｐ，Ｐ，Ｎ，Ｎ，Ｐ，Ｎ"],
    "4.1": ["8.5/12", "８．５／１２", "8,5/12", "8½/12", "(8 + ½) / 12", "AUC = 0.71"],
    "4.2": ["NPPNPPNNN", "[0, 1, 1, 0, 1, 1, 0, 0, 0]", "p-p-n-p-n-n-n-n-p"],
    "5.2": ["6 * 5 // 2", "6 × 5 / 2", "6x5/2"],
    "6.1": ["160/1,160", "１６０／１，１６０", "160 / (160 + 1,000)"],
    "9.1": [
        *("0.70 to 0.90", "０．７０　ｔｏ　０．９０", "0,70 to 0,90", "70 to 90%"),
        *("0.70 到 0.90", "0.70～0.90"),
    ],
}
TYPED = [
    *((name, text, RIGHT, "✓") for name, texts in _RIGHT.items() for text in texts),
    ("1.2", " ", "not attempted", "not attempted"),
    ("1.2", "12 / 16", WRONG, "recall"),
    ("1.2", "0,75", WRONG, "recall"),
    ("1.2", "66,7", WRONG, "percentage"),
    ("1.2", "12 / 12 + 6", WRONG, "Brackets"),
    ("1.2", "30 / 35", WRONG, "lesson's example"),
    ("1.2", "0.1", WRONG, "no common mistake"),
    ("2.1", "2,3", WRONG, "exchanged"),
    ("4.2", "NNNPPNPPN", WRONG, "backwards"),
    ("4.2", "PPPPNNNNN", WRONG, "20 of 20"),
    ("4.2", "PN", WRONG, "4 P and 5 N"),
    ("1.2", "two thirds", UNREAD, '"two"'),
    ("0.1", "8 patients", UNREAD, '"patients" cannot be read here. Type only the answer'),
    ("1.2", "12:18", UNREAD, '":"'),
    ("1.2", "<b>1</b>", UNREAD, '"<"'),
    ("1.2", "$0.67", UNREAD, '"$"'),
    ("1.2", "0.67 🙂", UNREAD, '"🙂"'),
    ("1.2", "print(1)", UNREAD, '"print"'),
    ("4.1", "8¼/12", UNREAD, '"¼"'),  # not 81/4/12
    ("9.3", "50 * 4²", UNREAD, '"²"'),  # not 50 * 42
    ("9.3", "50 * 4^2", UNREAD, '"^"'),
    ("9.1", "0.70–0.90", UNREAD, '"–"'),
    ("9.1", "0.8 ± 0.1", UNREAD, '"±"'),
    ("3.3", "PNPPNNPX", UNREAD, '"x"'),
    ("9.3", "1,600", UNREAD, "decimals or thousands"),
    ("9.1", "0.70-0.90", UNREAD, "list of 2"),  # not -0.2
    ("3.1", "0,2,0,7", UNREAD, "list of 2 numbers, like 1, 2."),
    ("4.1", "8 1/2", UNREAD, "one number"),
    ("6.1", "160 / 1 160", UNREAD, "one number"),
    *(
        ("1.2", text, UNREAD, "cannot be worked out")
        for text in ("12 / (12 + 6", "12 /", "1/0", "1/(1/0)", "0.6.7", "9**9**9", "(1, 2) * 3")
    ),
]


def solutions_wording(cell):
    """What a worked solution gives as the answer: `12 / (12 + 6)` from `share = 12 / (12 + 6)`."""
    return re.sub(r"^\w+ = |#.*", "", solution_code(cell)).strip()
