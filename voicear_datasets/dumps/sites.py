"""Site names, and the hosts that their links point to."""

import re
from pathlib import Path

from voicear_text.errors import VoicearError

_OWN_HOSTS = {
    "askubuntu": "askubuntu.com",
    "mathoverflow": "mathoverflow.net",
    "serverfault": "serverfault.com",
    "stackapps": "stackapps.com",
    "stackoverflow": "stackoverflow.com",
    "superuser": "superuser.com",
}
_KNOWN = frozenset(Path(__file__).with_name("sites.txt").read_text().split())
_DOMAIN = re.compile(r"(?:\.stackexchange(?:\.com)?|\.com|\.net)(?![a-z]).*")
_NAME = re.compile(r"[a-z0-9]+(?:[._-][a-z0-9]+)*")
_ADDRESS = re.compile(rf"https://({_NAME.pattern})/?")


def site_name(name: str) -> str:
    """Shorten a host to the name of its config: "beer.stackexchange.com" is "beer", "askubuntu.com" "askubuntu"."""
    site = _DOMAIN.sub("", name.strip().lower().removeprefix("https://").rstrip("/"))
    if not _NAME.fullmatch(site):
        raise VoicearError(f"{name!r} is not a site name; give one, as in --site beer")
    return site


def host_of(site: str) -> str:
    """The host of a Stack Exchange site. A few have their own domain, with subdomains such as "ru.stackoverflow"."""
    *subdomains, name = site.split(".")
    return ".".join([*subdomains, _OWN_HOSTS.get(name, f"{name}.stackexchange.com")])


def known_host(name: str) -> str:
    """The host that a name spells out, or that of the Stack Exchange site of that short name. Otherwise empty."""
    name, site = name.strip().lower(), site_name(name)
    if address := _ADDRESS.fullmatch(name):
        return address[1]
    if name.startswith((host_of(site), f"{site}.stackexchange")):
        return host_of(site)
    main = ".".join(part for part in site.split(".") if part != "meta") or site
    return host_of(site) if name == site and main in _KNOWN else ""


def default_licence(host: str) -> str:
    """Of a post that states none. Only Stack Exchange's own terms are known."""
    return "CC BY-SA" if host and host == host_of(site_name(host)) else ""
