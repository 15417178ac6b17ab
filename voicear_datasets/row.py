"""The type of a row of any corpus."""

from typing import Any

Row = dict[str, Any]
