"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

COFFEE = """
class CoffeeOrder(BaseModel):
    "An order."
    cups: int = Field(%s)
    drink: %s
    deliver_at: None | str = Field(%s description="HH:MM")
"""
DRINK = 'Literal["tea", "coffee"]'

CALL = """
class Call(BaseModel):
    video: bool
    minutes: int = Field(gt=0, lt=91)

    @model_validator(mode="after")
    def check(self):
        if %s:
            raise ValueError(%r)
        %s
"""
LONG = "self.video and self.minutes >= 46"

EXTRACT = """
def try_extract(model, text, shape):
    agent = Agent(model=model, structured_output_model=shape, callback_handler=None)
    return agent(text, limits=%r).structured_output
"""

PROOFS = {
    1: {
        "other": COFFEE % ("gt=0, lt=21", DRINK, "default=None,"),
        "wrong": {
            COFFEE % ("ge=1, le=20", DRINK, ""): "needs a default",
            COFFEE % ("ge=1, le=20", "str", "None,"): "only two drinks",
            COFFEE % ("ge=1", DRINK, "None,"): "from 1 to 20",
        },
    },
    2: {
        "other": CALL % (LONG, "45 at most with video", "return self"),
        "wrong": {
            CALL % (LONG, "Invalid.", "return self"): "does not give it the limit",
            CALL % ("self.minutes > 45", "45 at most", "return self"): "Expected these to be valid",
            CALL % (LONG, "45 at most", "pass"): "`return self`",
            (CALL % (LONG, "45 at most", "return self")).replace("ValueError", "Exception"): "raises `ValueError`",
        },
    },
    3: {
        "other": EXTRACT % {"turns": 3, "structured_output_attempts": 99},
        "wrong": {
            EXTRACT % {"turns": 3}: "StructuredOutputException",
            EXTRACT % {"structured_output_attempts": 3}: "number of calls",
            EXTRACT % None: "invalid calls for ever",
        },
    },
}
