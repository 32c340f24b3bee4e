"""From a failure to its fix. `workbook doctor`, a failing cell and the recorder all use these tables.

A table's key is a pattern for the words of a server or an SDK. The first that matches wins, so the
particular comes before the general. A failure of our own is known by its error type, never by its words.
"""

import re
from dataclasses import dataclass

from workbook.language import marked, tr
from workbook.redaction import redacted
from workbook.sentences import joined

LONGEST = 4000
"""How much of a failure is searched. The rest is usually a copy of the request."""


@dataclass(frozen=True)
class Fix:
    """What to do about a failure.

    Attributes:
        words: The advice, marked for translation.
        then: A sentence that ends it, and that several fixes share.
        about_request: The request is at fault, and would fail on any account.
        throttled: The server is busy, and the SDK will try again by itself.
    """

    words: str
    then: str = ""
    about_request: bool = False
    throttled: bool = False

    @property
    def text(self) -> str:
        return joined(tr(self.words, other_model=OTHER_PROVIDERS_MODEL), tr(self.then))


def find(failure: str, mode: str) -> Fix | None:
    """The fix for text such as "HTTP 403 AccessDeniedException: <the server's words>", if we know one."""
    for pattern, fix in FIXES.get(mode, {}).items():
        if re.search(pattern, failure[:LONGEST], re.IGNORECASE):
            return fix
    return None


def explained(failure: str, mode: str) -> str:
    """The failure, whole but for its secrets, and then its fix if we know one."""
    fix = find(failure, mode)
    if fix is None:
        return redacted(failure)
    return redacted(f"{failure}\n" + tr("Fix: {advice}", advice=fix.text))


LOG_IN = marked(
    "Log in with `aws login` or `aws sso login`, or set AWS_PROFILE, or put a Bedrock API key in .env as "
    "AWS_BEARER_TOKEN_BEDROCK. Then run the first cell again."
)
CURRENT_MODEL = marked("Set WORKBOOK_MODEL to a current model; data/models.toml lists some.")
OTHER_PROVIDERS_MODEL = "global.amazon.nova-2-lite-v1:0"

# English: the keys match a server's words.
CREDENTIALS = {
    "Bearer Token has expired": Fix(
        marked(
            "The Bedrock API key has expired. Make a new one in the Bedrock console, put it in "
            "AWS_BEARER_TOKEN_BEDROCK and run the first cell again."
        )
    ),
    "API Key is valid|Invalid API Key format|Invalid bearer token": Fix(
        marked(
            "Bedrock does not accept the API key. Copy all of it into AWS_BEARER_TOKEN_BEDROCK (it begins with ABSK "
            "or bedrock-api-key-), or unset that variable. A short-term key works only in the region where it was "
            "made."
        )
    ),
    "security token included in the request is expired|ExpiredToken|TokenRetrievalError|SSOToken|LoginRefresh"
    "|LoginToken|refreshed credentials are still expired": Fix(marked("Your AWS session has expired."), then=LOG_IN),
    "security token included in the request is invalid|signature we calculated does not match": Fix(
        marked(
            "AWS does not know these credentials. Check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and "
            "AWS_SESSION_TOKEN, or unset them and log in with `aws login`. A region that the account has not enabled "
            "gives this error too."
        )
    ),
    "Signature (expired|not yet current)": Fix(marked("This computer's clock is wrong. Set it and try again.")),
    "ProfileNotFound": Fix(
        marked(
            "AWS_PROFILE names a profile that is not in your AWS config. `aws configure list-profiles` shows those "
            "that are."
        )
    ),
    "CredentialsError|CredentialRetrievalError": Fix(marked("No usable AWS credentials were found."), then=LOG_IN),
}

# English: the keys match a server's words.
ACCOUNT = {
    "INVALID_PAYMENT_INSTRUMENT|valid payment (instrument|method)": Fix(
        marked(
            "AWS Marketplace, which sells this model, has no payment method that it accepts for this account. Add a "
            "credit card under Billing, Payment preferences, and wait 10 minutes. Amazon's own Nova models are not "
            "sold through Marketplace."
        )
    ),
    "unsupported countries|not available in your (country|location)": Fix(
        marked(
            "The model's provider does not serve the country that the call or the account's billing address is in. "
            "Use local mode, or set WORKBOOK_MODEL to another provider's model, such as {other_model}."
        )
    ),
    "channel program account": Fix(
        marked(
            "This account is billed through a reseller, who must arrange access to the model. Ask them, or set "
            "WORKBOOK_MODEL to another provider's model, such as {other_model}."
        )
    ),
    "Operation not allowed|account is (currently )?being verified|account is not authorized|Error 002"
    "|not (allowed|available) for this account": Fix(
        marked(
            "AWS has not opened Bedrock, or this model, to this account. That is common on a new account, and no IAM "
            "policy changes it. Open a case with AWS Support under Account and billing. Until then, use local mode."
        )
    ),
    "use case details have not been submitted|FTUFormNotFilled": Fix(
        marked(
            "Anthropic asks once per account for a use-case form. Open a Claude model in the Bedrock console's model "
            "catalog, submit the form, and wait 15 minutes."
        )
    ),
    "private marketplace": Fix(
        marked(
            "Your organisation's private marketplace does not list this model. Ask its administrator to add it, or "
            "set WORKBOOK_MODEL to another provider's model, such as {other_model}."
        )
    ),
    "aws-marketplace:|Marketplace (subscription|agreement)": Fix(
        marked(
            "An account's first call to this model subscribes to it in AWS Marketplace. Have someone with "
            "aws-marketplace:Subscribe and aws-marketplace:ViewSubscriptions call it once, then wait 5 minutes."
        )
    ),
    "don.t have access to the model": Fix(
        marked(
            "This account has no access to the model. Request model access in the Bedrock console for this region, or "
            "set WORKBOOK_MODEL to another model."
        )
    ),
}

# English: the keys match a server's words.
POLICY = {
    "CallWithBearerToken": Fix(
        marked(
            "A policy does not let this identity use a Bedrock API key. Ask for the permission that the error names, "
            "or unset AWS_BEARER_TOKEN_BEDROCK and log in with `aws login`. Lesson 08 needs that permission either "
            "way."
        )
    ),
    "explicit deny|(service|resource) control policy": Fix(
        marked(
            "A policy of your organisation or account forbids this call, and no policy that allows it can override "
            "that. Often it limits regions, which rules out `global.` models. Set WORKBOOK_MODEL to a regional "
            "profile (`us.`, `eu.` or `jp.` in place of `global.`) and AWS_REGION to a region of that profile: see "
            "docs/teaching.md. If that is denied too, ask your administrator which regions and models are allowed."
        )
    ),
    "is not authorized to perform": Fix(
        marked(
            "Your IAM identity lacks the permission that the error names. Ask for the policy in docs/teaching.md, "
            "which allows bedrock:InvokeModel and bedrock:InvokeModelWithResponseStream on the course's models."
        )
    ),
}

# English: the keys match a server's words.
MODEL = {
    "on-demand throughput isn.t supported": Fix(
        marked(
            "This model is called through an inference profile. Put `global.` (or `us.`, `eu.`, `jp.`, `apac.`) in "
            "front of its id in WORKBOOK_MODEL."
        )
    ),
    "model identifier is invalid|model .* does not exist": Fix(
        marked(
            "Bedrock has no such model in this region. Check the spelling of WORKBOOK_MODEL, and that a prefix such "
            "as `us.` or `jp.` goes with AWS_REGION."
        )
    ),
    "reached the end of its life": Fix(marked("This model has been retired."), then=CURRENT_MODEL),
    "marked by provider as Legacy": Fix(
        marked("A Legacy model is closed to new and idle accounts."), then=CURRENT_MODEL
    ),
    "doesn.t support tool use": Fix(
        marked("The lessons need a model that can call tools, in a stream too."), then=CURRENT_MODEL, about_request=True
    ),
    "does not support the '/|isn.t supported on this route": Fix(
        marked("This model is not served on that API or path. Lesson 08 has the table of which model takes which."),
        about_request=True,
    ),
    "Input Tokens Exceeded|(Input|prompt) is too long|maximum context length|exceed context limit": Fix(
        marked(
            "The conversation is too long for the model's context window. Start a new one, or shorten the tool results."
        ),
        about_request=True,
    ),
    "maximum tokens you requested exceeds": Fix(
        marked(
            "The token limit is more than this model can write. Pass a smaller max_tokens to BedrockModel, or a "
            "smaller maxTokens in inferenceConfig."
        ),
        about_request=True,
    ),
    "invalid sequence as part of ToolUse": Fix(
        marked(
            "The model wrote a malformed tool call. Try again; if it repeats, simplify the tool's schema, take "
            "hyphens out of its name, or use another model."
        )
    ),
}

# English: the keys match a server's words.
SERVICE = {
    "Too many tokens per day": Fix(
        marked(
            "The account's daily token quota for this model is used up, and on a new account it can be zero. Waiting "
            "a minute will not help: ask for more under Service Quotas, Amazon Bedrock, or try another model or "
            "region, or local mode."
        )
    ),
    "Too many (requests|tokens)|ThrottlingException|ServiceQuotaExceeded|HTTP 429 :": Fix(
        marked(
            "Bedrock is throttling this account. The SDK waits and tries again, Strands for about two minutes; "
            "interrupt the kernel to stop. Each call holds its whole token limit against the quota while it runs, and "
            "for Claude, Strands asks for 64,000 tokens or more. Ask for less with BedrockModel(max_tokens=2000), or "
            "for a higher quota under Service Quotas."
        ),
        throttled=True,
    ),
    "unable to process your request|ServiceUnavailable|InternalServerException|ModelTimeout|ModelNotReady": Fix(
        marked("The fault is on Bedrock's side and is usually temporary. Try again in a minute, or in another region.")
    ),
}

NETWORK = {
    "CERTIFICATE_VERIFY_FAILED": Fix(
        marked(
            "Python does not trust the certificate that it was shown. If your network inspects HTTPS, set "
            "AWS_CA_BUNDLE to the file that holds your organisation's certificate."
        )
    ),
    "UnreadableReply|HTTP (30[1278]|407|511) |<html|<!doctype": Fix(
        marked(
            "Something other than Bedrock may have answered, such as a proxy or a network's sign-in page. Sign in to "
            "the network in a browser, and check HTTPS_PROXY and AWS_ENDPOINT_URL_BEDROCK_RUNTIME."
        )
    ),
    "ReadTimeoutError": Fix(
        marked(
            "The SDK gave up waiting for the model. Try again, or use a faster model. A longer wait is "
            "Config(read_timeout=...), passed to boto3 as config= or to BedrockModel as boto_client_config=."
        )
    ),
    "UpstreamUnreachable|ReplyCutShort|DeadlinePassed": Fix(marked("Check the network, any proxy, and AWS_REGION.")),
    "NoToolCall|MalformedToolCall": Fix(
        marked("The lessons need a model that calls tools. Try once more."), then=CURRENT_MODEL
    ),
}

TOOL_MODEL = marked("Set WORKBOOK_LOCAL_MODEL to a model that supports tools: see docs/local-model.md.")
MALFORMED_CALL = Fix(
    marked(
        "The model wrote a malformed tool call. Try again; if it repeats, simplify the tool's schema or use another "
        "model."
    )
)

LOCAL_GATEWAY = {
    "MalformedToolCall": MALFORMED_CALL,
    "NotLocal": Fix(marked("Leave that out of the request, or use live mode."), about_request=True),
    "UpstreamUnreachable": Fix(
        marked(
            "Check that the local server is running, and that WORKBOOK_LOCAL_URL is its address. If it stopped during "
            "the call, its log says why."
        )
    ),
    "UnreadableReply": Fix(
        marked(
            "What answered is not an OpenAI-compatible API. Check WORKBOOK_LOCAL_URL, which usually ends in /v1, and "
            "that no proxy or sign-in page is in the way."
        )
    ),
    "ReplyCutShort": Fix(
        marked(
            "The server stopped before the reply was complete. Its log says why; often it ran out of memory or of "
            "context. See docs/local-model.md."
        )
    ),
    "DeadlinePassed|ReadTimeoutError": Fix(
        marked(
            "The local model is too slow, or is still loading. Try again, close other programs, or use a smaller model."
        )
    ),
    "NoToolCall": Fix(
        marked(
            "The model does not call tools, or the server does not recognise its calls. Start llama.cpp with --jinja, "
            "and vLLM with --enable-auto-tool-choice and --tool-call-parser."
        ),
        then=TOOL_MODEL,
    ),
}

# English: the keys match a server's words.
LOCAL_SERVER = {
    "--jinja": Fix(
        marked("llama.cpp takes tools only with its template engine on. Start llama-server again with --jinja.")
    ),
    "enable-auto-tool-choice|tool-call-parser": Fix(
        marked("Start vLLM again with --enable-auto-tool-choice, and with the --tool-call-parser that suits the model.")
    ),
    "(does not|doesn.t) support (tool|function)|tools? (are|is|use is|calling is) not supported": Fix(TOOL_MODEL),
    "(error parsing|failed to parse|invalid) tool.call|Failed to parse input at pos"
    "|output that does not match the expected": MALFORMED_CALL,
    "out of memory|more system memory|(failed|unable) to allocate|cudaMalloc|insufficient (system )?(memory|resources)"
    "|runner (process )?has (terminated|unexpectedly stopped)|runner process no longer running": Fix(
        marked(
            "The model does not fit in memory, or its process crashed. Close other programs, use a smaller model, or "
            "lower the server's context size."
        )
    ),
    "context.(size|length|window)|n_ctx|maximum model length|prompt (is )?too long": Fix(
        marked(
            "The conversation does not fit in the server's context. Start the server with a larger one: "
            "OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama.cpp, --max-model-len for vLLM. Or start a new "
            "conversation. vLLM counts the token limit too, so a smaller max_tokens may be enough."
        )
    ),
    "image input is not supported|mmproj|(does not|doesn.t) support (image|vision|multimodal)|not a multimodal model"
    "|missing data required for image": Fix(
        marked(
            "This model cannot see images. Skip this cell, or use a model that can; llama.cpp also needs its --mmproj "
            "file."
        )
    ),
    "HTTP 40[13] |invalid.api.key|incorrect api key|unauthorized|authentication_error": Fix(
        marked("The server does not accept the key. Put the key that it was started with in WORKBOOK_LOCAL_KEY.")
    ),
    r"try pulling it|\bmodel.{0,200}(not.found|does not exist)|no models? (is |are )?loaded|invalid model": Fix(
        marked(
            "The server does not have this model. Check the spelling of WORKBOOK_LOCAL_MODEL. With Ollama, fetch it "
            "with `ollama pull`; `ollama list` shows what is there."
        )
    ),
    "Loading model|loading the model": Fix(
        marked("The server is still loading the model. Wait a minute and try again.")
    ),
    "HTTP 429 |server busy|too many requests": Fix(
        marked("The server is busy with other calls. Wait for them to end, or make fewer calls at once."),
        throttled=True,
    ),
    "HTTP (30[1278]|40[45]) |<html|<!doctype": Fix(
        marked(
            "The server has no such API at that address. Check WORKBOOK_LOCAL_URL, which usually ends in /v1. An "
            "older server may have Chat Completions but not the Responses API."
        )
    ),
    r"LocalModelError|HTTP 5\d\d ": Fix(
        marked("The local server could not answer this request. Its log may say more.")
    ),
}

FIXES = {
    "live": CREDENTIALS | ACCOUNT | POLICY | MODEL | SERVICE | NETWORK,
    "local": LOCAL_GATEWAY | LOCAL_SERVER,
}
"""Replay has no account and no server to put right."""
