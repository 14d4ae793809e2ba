"""Retries as the services ask: after Retry-After on 429, and with a growing wait on an outage."""

from collections.abc import Callable

import httpx
import tenacity

_LONGEST_WAIT = 120
_backing_off = tenacity.wait_exponential(multiplier=1, max=30)


class Throttled(Exception):
    """The allowance is spent for longer than is worth waiting. The next run resumes."""


def patiently[T](request: Callable[[], T]) -> T:
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        wait=_wait,
        stop=tenacity.stop_after_attempt(6),
        reraise=True,
    )
    return retrying(request)


def status_of(error: BaseException) -> int | None:
    response: httpx.Response | None = getattr(error, "response", None)
    return response.status_code if response is not None else None


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, httpx.TransportError) or status_of(error) in (429, 500, 502, 503, 504)


def _wait(state: tenacity.RetryCallState) -> float:
    response = getattr(state.outcome and state.outcome.exception(), "response", None)
    asked = response.headers.get("Retry-After", "") if response is not None else ""
    if asked.isdigit() and int(asked) > _LONGEST_WAIT:
        raise Throttled
    return int(asked) if asked.isdigit() else _backing_off(state)
