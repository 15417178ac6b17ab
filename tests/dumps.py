"""Write small dumps for tests."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

GARDEN = Path(__file__).parents[1] / "examples" / "garden"


def question(id, title="Why does the door squeak?", body="<p>It is loud.</p>", **more):
    return {"Id": id, "PostTypeId": 1, "Score": 1, "Title": title, "Body": body, **more}


def answer(id, parent, body="<p>Oil the hinge.</p>", score=2, **more):
    return {"Id": id, "PostTypeId": 2, "ParentId": parent, "Score": score, "Body": body, **more}


def xml(rows, root="posts", encoding="utf-8"):
    lines = ("".join(f" {name}={quoteattr(str(value))}" for name, value in row.items()) for row in rows)
    body = "".join(f"  <row{line} />\n" for line in lines)
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<{root}>\n{body}</{root}>'


def write_dump(folder, posts, **tables):
    """`posts`, and each other table by its name, is a list of rows or the file's text."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in {"Posts": posts, **tables}.items():
        text = rows if isinstance(rows, str) else xml(rows, name.lower())
        (folder / f"{name}.xml").write_text(text, encoding="utf-8")
    return folder
