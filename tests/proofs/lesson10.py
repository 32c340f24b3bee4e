"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

FAIR = """
def is_fair(messages, nonce):
    holds = lambda m: nonce in %s
    in_result = any(holds(m) for m in messages if m["role"] == "tool")
    return %s and not any(holds(m) for m in messages if m["role"] != "tool")
"""
TEST = """
def test_every_block_arrives(model_class):
    content = sent(model_class, [{"json": {"room": %r}}, {"text": "Asahi"}])[-1]["content"]
    assert %s
"""
LATE = """
from base64 import b64decode

class InlineTextModel(StringContentModel):
    @classmethod
    def format_request_messages(cls, *args, **kwargs):
        def text(part):
            return part["text"] if "text" in part else b64decode(part["file"]["file_data"].split(",")[1]).decode(%r)
        messages = super().format_request_messages(*args, **kwargs)
        for m in messages:
            if m["role"] == "tool" and isinstance(m["content"], list):
                m["content"] = " ".join(map(text, m["content"]))
        return messages
"""
EARLY = """
class InlineTextModel(StringContentModel):
    @classmethod
    def format_request_tool_message(cls, tool_result, **kwargs):
        tool_result = %s
        tool_result["content"] = [
            {"text": b["document"]["source"]["bytes"].decode()} if "document" in b else b
            for b in tool_result["content"]
        ]
        return super().format_request_tool_message(tool_result)
"""

PROOFS = {
    1: {
        "other": FAIR % ("json.dumps(m)", "in_result"),
        "wrong": {
            FAIR % ("(m['content'] or '')", "in_result"): "Look inside the parts",
            FAIR % ("str(m['content'])", "in_result"): "read its own calls",
            FAIR % ("str(m)", "True"): "No model could pass",
        },
    },
    2: {
        "other": TEST % ("富士", "type(content) is str and '富士' in content and 'Asahi' in content"),
        "wrong": {
            TEST % ("富士", "'富士' in str(content) and 'Asahi' in str(content)"): "sends an array",
            TEST % ("Fuji", "'Fuji' in content and 'Asahi' in content"): "escapes the Japanese",
            TEST % ("富士", """content == '{"room": "富士"}\\nAsahi'"""): "pass this sound class",
        },
    },
    3: {
        "other": LATE % "utf-8",
        "wrong": {
            LATE % "latin-1": "Expected '富士",
            EARLY.replace("@classmethod", "") % "dict(tool_result)": "add `@classmethod`",
            EARLY % "tool_result": "The history was changed",
            EARLY % "dict(tool_result)": "PDF to be sent as a file",
        },
    },
}
