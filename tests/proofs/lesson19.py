"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

RATE = """
def pass_rate(report):
    kept = [passed for passed, reason in zip(report.test_passes, report.reasons) if %s]
    return sum(kept) / len(kept) if kept else %r
"""
NO_ERROR = "not reason.startswith(('An error occurred', 'Evaluator error'))"
LOOKS = """
class LooksFirst(Evaluator):
    def evaluate(self, data):
        calls = [c for c in data.actual_trajectory if c in ("find_free_slots", "propose_booking")]
        good = %s
        return [EvaluationOutput(score=int(good), test_pass=good)]
"""
CASES = """
sharp_cases = [Case(input=dict(start=s, end=e, people=n), expected_output=room) for s, e, n, room in %r]
"""

PROOFS = {
    1: {
        "other": RATE % (NO_ERROR, None),
        "wrong": {
            RATE % ("passed", None): "A fail counts",
            RATE % ("not reason.startswith('An error')", None): "An evaluator can raise",
            RATE % (NO_ERROR, 0.0): "there is no rate",
        },
    },
    2: {
        "other": LOOKS % "calls[:1] != ['propose_booking']",
        "wrong": {
            LOOKS % "'find_free_slots' in calls": "too late",
            LOOKS % "calls[:1] == ['find_free_slots']": "proposes nothing passes",
        },
    },
    3: {
        "other": CASES % [("11:00", "12:00", 12, "Asahi"), ("09:00", "10:00", 9, "none")],
        "wrong": {
            CASES % [("13:00", "14:00", 6, "Fuji")]: "It says 'Asahi'",
            CASES % [("13:00", "14:00", 6, "Asahi"), ("15:00", "16:00", 8, "Fuji")]: "cannot start when another ends",
            CASES % ([("15:00", "16:00", 8, "Fuji")] * 3): "at most two",
        },
    },
}
