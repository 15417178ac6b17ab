"""The one rule that puts a thread in train, validation or test."""

import hashlib

SPLITS = ("train", "validation", "test")


def split_of(site: str, key: int | str) -> str:
    """Split 80/10/10 by a hash of the site and the question's id (or its title, where there is no id).

    Nothing else enters the hash, so a thread keeps its split in every corpus and in every later dump.
    """
    digest = hashlib.md5(f"{site}:{key}".encode(), usedforsecurity=False).hexdigest()
    return {8: "validation", 9: "test"}.get(int(digest, 16) % 10, "train")
