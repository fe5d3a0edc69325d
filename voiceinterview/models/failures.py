"""What a hosted service's error means for the next call."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from voiceinterview.models.base import Filtered, ModelFailure
from voiceinterview.models.services import cause_of, is_filtered

_OUT_OF_MONEY = re.compile(
    r"insufficient_quota|exceeded your current quota|credit balance|insufficient (?:credits|balance)", re.I
)


def failure_from(error: Exception) -> ModelFailure:
    status, wait = getattr(error, "status_code", 0), _retry_after(error)
    if is_filtered(error):  # OpenRouter sends it as 403, which would otherwise mean a bad key
        return Filtered(cause_of(error), status)
    # Some providers use the same words for a per-minute quota, but then they say when to come back.
    says_when = wait is not None or "retryDelay" in str(error)
    is_spent = "insufficient_quota" in str(error) or (_OUT_OF_MONEY.search(str(error)) and not says_when)
    if status == 402 or (status in (400, 429) and is_spent):
        return ModelFailure("the account's quota or credit is spent", status, is_final=True)
    return ModelFailure(cause_of(error), status, wait, is_final=status in (401, 403, 404))


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = headers.get("retry-after", "")
    if re.fullmatch(r"\d+(?:\.\d+)?", value):
        return float(value)
    with suppress(ValueError):
        return max(0.0, float(parsedate_to_datetime(value).timestamp()) - time.time())
    return None
