"""Public IP addresses. Private, loopback and documentation addresses identify nobody, and the judge needs them."""

import ipaddress
import re
from collections.abc import Iterator
from functools import lru_cache

from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import follows, regex

_IPV4 = regex(r"\d(?<![A-Za-z\d].)(?<!\d\..)\d{0,2}(?:\.\d{1,3}){3}(?![A-Za-z\d]|\.\d{1,3}\.\d)", re.ASCII)
_DASHED_IPV4 = regex(r"\b(?:ec2|ip|host|pool|static|c)-(\d{1,3}(?:-\d{1,3}){3})\b", re.ASCII)
_IPV6 = regex(r"(?=[23fF])(?<![\w.])(?:[23][\da-f]{3}|fe80):[\da-f:]{2,40}+", re.ASCII | re.IGNORECASE)
_VERSION_CUE = regex(
    r"(?i)(?:version|\bver|\brelease|\bbuild|firmware|\bsection|\boid|バージョン)s?\W{0,4}\Z|[=~]=\Z|(?:chrome|edg|opr)/\Z"
)
_NETWORK_CUE = regex(r"(?i)(?:\b(?:ip|inet|addr\w*|host|client|ping|ssh|nc|curl|wget)\W{0,4}|://|@)\Z")
_RESOLVERS = frozenset({"1.1.1.1", "1.0.0.1", "8.8.8.8", "8.8.4.4", "9.9.9.9", "208.67.222.222", "208.67.220.220"})


def _find_ipv4(text: str) -> Iterator[Finding]:
    for match in _IPV4.finditer(text):
        if _is_public(match[0]) and not _is_version(text, match):
            yield Finding(*match.span(), "ip")


def _find_in_host_names(text: str) -> Iterator[Finding]:
    for match in _DASHED_IPV4.finditer(text):
        if _is_public(match[1].replace("-", ".")):
            yield Finding(*match.span(1), "ip")


def _is_version(text: str, match: re.Match[str]) -> bool:
    if follows(_NETWORK_CUE, text, match.start(), 16):
        return False
    first, *rest = map(int, match[0].split("."))
    return (first <= 20 and max(rest) <= 30) or rest[1:] == [0, 0] or follows(_VERSION_CUE, text, match.start(), 16)


def _find_ipv6(text: str) -> Iterator[Finding]:
    for match in _IPV6.finditer(text):
        # A colon that ends a clause, or a port, may follow the address.
        for address in (match[0], match[0].rpartition(":")[0]):
            if _is_public(address):
                yield Finding(match.start(), match.start() + len(address), "ip")
                break


@lru_cache(maxsize=1024)
def _is_public(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    if address.version == 6 and address.is_link_local:
        return int(address) & 0xFFFF_FFFF_FFFF_0000 != 0  # Usually made from the MAC address.
    return address.is_global and not address.is_multicast and text not in _RESOLVERS


DETECTORS = [
    Detector(("ip",), r"\d\.\d+\.\d+\.\d", _find_ipv4),
    Detector(("ip",), r"[a-z2]-\d+-\d+-\d+-\d", _find_in_host_names),
    Detector(("ip",), r"(?i)([23][\da-f]{3}|fe80):[\da-f]*:", _find_ipv6),
]
