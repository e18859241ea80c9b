"""HTTP with one server: tokens, proxies, and when to send a request again."""

from __future__ import annotations

import calendar
import email.utils
import http.client
import ipaddress
import os
import re
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from typing import Any

from .answer import Answer, PaddockError
from .encoding import decode_json

# A POST to one of these creates something. The server does that only once for each Idempotency-Key.
_CREATING_ROUTE = re.compile(r"/v1/(matches|series|replays|assignments|.*/forks|.*/attempts|.*/programs)(\?.*)?")

# Windows often reports a lost connection as aborted.
_LOST_CONNECTION = (BrokenPipeError, ConnectionAbortedError, ConnectionResetError)

_WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _read_error(error: urllib.error.HTTPError) -> PaddockError:
    with error:
        is_from_paddock = error.headers.get_content_type() == "application/problem+json"
        return PaddockError(error.code, decode_json(error.read()) if is_from_paddock else Answer(detail=str(error)))


def _seconds_to_wait(retry_after: str) -> float:
    """Retry-After is a number of seconds or a date (RFC 9110, 10.2.3)."""
    if retry_after.strip().isdecimal():
        return int(retry_after)
    date = email.utils.parsedate(retry_after)
    return max(0, calendar.timegm(date) - time.time()) if date else 1


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _urlopen(request: urllib.request.Request, timeout: float) -> Any:
    """Uses http_proxy only for other machines. A proxy cannot reach this one, and would see the token."""
    is_local = _is_loopback(urllib.parse.urlsplit(request.full_url).hostname or "")
    if is_local:
        return _WITHOUT_PROXY.open(request, timeout=timeout)
    return urllib.request.urlopen(request, timeout=timeout)


class Connection:
    """The part of Paddock that knows HTTP."""

    def __init__(
        self, url: str = "http://localhost:8080", *, token: str | None = None, timeout: float = 180, retries: int = 8
    ) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.token = (os.environ.get("PADDOCK_TOKEN", "") if token is None else token).strip()
        self.timeout = timeout
        self.retries = retries

    def _send(self, method: str, route: str, body: bytes | None, content_type: str = "application/json") -> Any:
        headers = {"Content-Type": content_type}
        if method == "POST" and _CREATING_ROUTE.fullmatch(route):
            return self._create(route, body, {**headers, "Idempotency-Key": str(uuid.uuid4())})
        return self._send_and_read(method, route, body, headers)

    def _create(self, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        """Sends the request again while it is unknown whether the server got it."""
        may_have_arrived = False
        for tries in range(self.retries):
            try:
                return self._send_and_read("POST", route, body, headers)
            except (*_LOST_CONNECTION, http.client.IncompleteRead):
                pass
            except PaddockError as error:
                if error.status not in (502, 504):  # a proxy reports a lost connection with these
                    raise
            except ConnectionError:
                if not may_have_arrived:  # on the first try the address is wrong; later, the server may be restarting
                    raise
            may_have_arrived = True
            time.sleep(min(0.1 * 2**tries, 5))
        return self._send_and_read("POST", route, body, headers)

    def _send_and_read(self, method: str, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        with self._open(method, route, body, headers) as response:
            text = response.read()
        return decode_json(text) if text else None

    def _open(self, method: str, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        request = urllib.request.Request(self.url + route, body, headers, method=method)
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        for tries_left in range(self.retries, -1, -1):
            try:
                return _urlopen(request, self.timeout)
            except urllib.error.HTTPError as error:
                paddock_error = _read_error(error)
                if error.code not in (429, 503) or not tries_left:
                    raise paddock_error from None
                time.sleep(_seconds_to_wait(error.headers.get("Retry-After", "")))
            except urllib.error.URLError as error:
                was_cut = isinstance(error.reason, _LOST_CONNECTION)
                kind = ConnectionResetError if was_cut else ConnectionError
                raise kind(f"no Paddock answers at {self.url}: {error.reason}") from None
