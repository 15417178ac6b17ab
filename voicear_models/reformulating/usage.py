"""The part of a model card that says how to use the model."""

import re
from pathlib import Path
from typing import Any

from voicear_models.runtime.remote import REMOTE_FILE
from voicear_text.errors import install_command

CARD_FILE, HEADING = "README.md", "Use"
CALL = "Reformulator.from_pretrained(checkpoint)"
# A push puts the repository's id into the line that sets `checkpoint`.
DIRECT = f"""```bash
{install_command()}
```

```python
from voicear_models import Reformulator

checkpoint = "NAME"  # or its folder
question, answer = "Can I freeze rice?", "<p>Good question!</p><p>Yes, for a month.</p>"
print({CALL}(question, answer).text)
```"""
TRANSFORMERS = """With transformers:

```python
from transformers import pipeline

shorten = pipeline(model=checkpoint, trust_remote_code=True)
print(shorten({"question": question, "answer": answer})["text"])
```

The code that this trusts only imports voicear. After `import voicear_models.auto`, `AutoModel`, `AutoProcessor` and
`pipeline("answer-reformulation", model=checkpoint)` need no flag."""


def usage(folder: Path, name: str) -> str:
    direct = DIRECT.replace("NAME", name)
    return f"{direct}\n\n{TRANSFORMERS}" if (folder / REMOTE_FILE).exists() else direct


def write_usage(folder: Path, name: str) -> None:
    """Put the section into the folder's card, in place of an earlier one or else first. All else stays."""
    card = folder / CARD_FILE
    text = card.read_text(encoding="utf-8") if card.exists() else f"---\nlibrary_name: voicear\n---\n\n# {name}\n\n"
    sections = re.split(r"^(?=## )", text, flags=re.MULTILINE)
    others = [section for section in sections[1:] if not (section.startswith(f"## {HEADING}\n") and CALL in section)]
    parts = [sections[0], f"## {HEADING}\n\n{usage(folder, name)}", *others]
    card.write_text("\n\n".join(part.rstrip("\n") for part in parts) + "\n", encoding="utf-8")


class CardOnPush:
    """For a class with transformers' `push_to_hub`, whose own card would not name what to install."""

    def _upload_modified_files(self, working_dir: Any, repo_id: str, *args: Any, **kwargs: Any) -> Any:
        write_usage(Path(working_dir), repo_id)
        return super()._upload_modified_files(working_dir, repo_id, *args, **kwargs)  # type: ignore[misc]
