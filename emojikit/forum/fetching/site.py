"""Requests to one site. A token goes to that site only, and never comes back out."""

import re
import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import orjson
import urllib3

from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.version import __version__
from emojikit.runtime.wording import one_line, shortened

Query = Iterable[tuple[str, object]]

_PAUSES = (1, 2, 4, 8, 16)  # seconds before each new try
_LONGEST_WAIT = 15 * 60
_MOST_REDIRECTS = 5
_TIMEOUT = urllib3.Timeout(connect=15, read=120)
_PASSING_TROUBLE = {408, 429, 500, 502, 503, 504}
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
_NEXT_PAGE = re.compile(r'<([^<>]+)>\s*;\s*rel="?next\b')


class Refused(EmojikitError):
    """The site knows the token, and will not show it this."""


class Gone(EmojikitError):
    """What was asked for does not exist, or no longer does."""


class BadToken(EmojikitError):
    """The site does not accept the token."""


class Reply(NamedTuple):
    content: Any  # None if nothing has changed since the `etag` that was sent
    etag: str | None = None
    next_page: str | None = None


class Site:
    def __init__(self, address: str, token: str | None, headers: Mapping[str, str]) -> None:
        parts = urlsplit(address)
        self.address, self.host, self._token = address.rstrip("/"), parts.hostname or "", token
        if token and parts.scheme != "https" and self.host not in _THIS_MACHINE:
            raise UsageError(
                f"{self.address} is not encrypted, so others could read the token on its way",
                hint="Give an address that starts with https://.",
            )
        agent = f"emojikit/{__version__}"
        self._headers = {"Accept": "application/json", "User-Agent": agent, **headers}
        self._headers["Accept-Encoding"] = "gzip"
        is_direct = self.host in _THIS_MACHINE or proxy_bypass(self.host)
        proxy = None if is_direct else getproxies().get(parts.scheme)
        self._pool = urllib3.ProxyManager(proxy) if proxy else urllib3.PoolManager()

    def close(self) -> None:
        self._pool.clear()

    def get(self, path: str, query: Query = (), etag: str | None = None) -> Reply:
        """`path` starts with /, or is a whole address that the site gave."""
        url = self.address + path if path.startswith("/") else path
        url += f"?{encoded}" if (encoded := urlencode(list(query))) else ""
        return self._request("GET", url, None, {"If-None-Match": etag} if etag else {})

    def post(self, path: str, form: Query) -> Reply:
        """For a token that would otherwise stand in the address, and so in the site's logs."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._request("POST", self.address + path, urlencode(list(form)), headers)

    def _request(self, method: str, url: str, body: str | None, headers: dict[str, str]) -> Reply:
        for _ in range(_MOST_REDIRECTS):
            if _origin(url) != _origin(self.address):
                raise EmojikitError(
                    f"{self.host} pointed to {self._shown(url)}, which is another site",
                    hint="The token was not sent there. If the site has moved, give its address.",
                )
            response = self._with_retries(method, url, body, self._headers | headers)
            if not (location := response.get_redirect_location()):
                return self._reply(response, url)
            url = urljoin(url, location)
        raise EmojikitError(f"{self._shown(url)} redirects without end")

    def _with_retries(
        self, method: str, url: str, body: str | None, headers: dict[str, str]
    ) -> urllib3.BaseHTTPResponse:
        for pause in (*_PAUSES, None):
            wait = None
            try:
                response = self._pool.request(
                    method,
                    url,
                    body,
                    headers=headers,
                    timeout=_TIMEOUT,
                    retries=False,
                    redirect=False,
                )
            except urllib3.exceptions.SSLError as error:
                raise EmojikitError(
                    f"no secure connection to {self.host}: {self._said(str(error))}",
                    hint="If your institution has its own certificate, name it in SSL_CERT_FILE.",
                ) from None
            except urllib3.exceptions.HTTPError as error:
                trouble = f"cannot be reached ({self._said(str(error.__cause__ or error))})"
            else:
                # Canvas long said so with a 403.
                is_throttled = response.status == 403 and b"Rate Limit Exceeded" in response.data
                if response.status not in _PASSING_TROUBLE and not is_throttled:
                    return response
                is_throttled |= response.status == 429
                trouble = (
                    "limits requests" if is_throttled else f"answers with error {response.status}"
                )
                wait = _wait_asked_for(response)
            if pause is None or (wait or 0) > _LONGEST_WAIT:
                break
            time.sleep(max(pause, wait or 0))
        raise EmojikitError(f"{self.host} {trouble}", hint="Try again later.")

    def _reply(self, response: urllib3.BaseHTTPResponse, url: str) -> Reply:
        if response.status == 304:
            return Reply(None)
        if response.status >= 400:
            problem = f"{self._shown(url)} answers with error {response.status}"
            if response.status == 401 and "WWW-Authenticate" in response.headers:
                raise BadToken(problem)
            kinds = {401: Refused, 403: Refused, 404: Gone, 410: Gone}
            raise kinds.get(response.status, EmojikitError)(problem)
        try:
            content = orjson.loads(self._without_token(response.data))
        except orjson.JSONDecodeError:
            raise EmojikitError(
                f"{self._shown(url)} answers with a web page, and not with data",
                hint="Check the address, and that the site's API is switched on.",
            ) from None
        link = _NEXT_PAGE.search(response.headers.get("Link", ""))
        return Reply(content, response.headers.get("ETag"), link and urljoin(url, link[1]))

    def _without_token(self, data: bytes) -> bytes:
        """Some sites repeat the token in an error, or in the address of an attachment."""
        is_secret = self._token and len(self._token) >= 8  # a shorter one would match real words
        return data.replace(str(self._token).encode(), b"[token]") if is_secret else data

    def _said(self, text: str) -> str:
        return shortened(one_line(self._without_token(text.encode()).decode()), 160)

    def _shown(self, url: str) -> str:
        return self._said(url.partition("?")[0])


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return parts.scheme, parts.netloc.lower().removesuffix(usual_port)


def _wait_asked_for(response: urllib3.BaseHTTPResponse) -> float | None:
    try:
        return urllib3.Retry().get_retry_after(response)
    except urllib3.exceptions.InvalidHeader:
        return None
