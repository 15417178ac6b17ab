"""Site names, and the hosts that their links point to."""

import re

from voicear_text.errors import VoicearError

_OWN_HOSTS = {
    "askubuntu": "askubuntu.com",
    "mathoverflow": "mathoverflow.net",
    "serverfault": "serverfault.com",
    "stackapps": "stackapps.com",
    "stackoverflow": "stackoverflow.com",
    "superuser": "superuser.com",
}
_DOMAIN = re.compile(r"(?:\.stackexchange(?:\.com)?|\.com|\.net)(?![a-z]).*")
_NAME = re.compile(r"[a-z0-9]+(?:[._-][a-z0-9]+)*")


def site_name(name: str) -> str:
    """Shorten a host to the name of its config: "beer.stackexchange.com" is "beer", "askubuntu.com" "askubuntu"."""
    site = _DOMAIN.sub("", name.strip().lower())
    if not _NAME.fullmatch(site):
        raise VoicearError(f"{name!r} is not a site name; give one, as in --site beer")
    return site


def host_of(site: str) -> str:
    """The host that serves a site. A few have their own domain, with subdomains such as "ru.stackoverflow"."""
    *subdomains, name = site.split(".")
    return ".".join([*subdomains, _OWN_HOSTS.get(name, f"{name}.stackexchange.com")])
