"""MCP's own client, over HTTP and over the command's stdin and stdout."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from tests.cli.service.home import JACCARD, REQUEST, SURE, TEA


def use(server, *calls, **options):
    async def session():
        async with Client(server, **options) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(session())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_give_what_python_gives(url, answerer, mode):
    calls = ("ask", {"question": SURE}), ("reformulate", REQUEST | {"max_words": 8})
    tools, (asked, shortened) = use(f"{url}/mcp", *calls, mode=mode)
    assert {tool.name: tool.input_schema["required"] for tool in tools} == {
        "ask": ["question"],
        "reformulate": ["question", "answer"],
    }
    assert (asked.structured_content["speech"], asked.structured_content["url"]) == (answerer(SURE).speech, TEA.url)
    assert json.loads(shortened.content[0].text)["text"] == JACCARD(**REQUEST, max_words=8).text


def test_a_mistake_is_a_tool_error_that_names_its_cause(url):
    _, results = use(f"{url}/mcp", ("ask", {"question": " "}), ("reformulate", REQUEST | {"max_words": 0}))
    for result, cause in zip(results, ["question is empty", "max_words"], strict=True):
        assert result.is_error and cause in result.content[0].text


def test_the_command_without_an_index_offers_only_reformulate():
    arguments = ["-m", "voicear_cli", "mcp", "--model", "jaccard"]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    tools, (result,) = use(server, ("reformulate", REQUEST))
    assert [tool.name for tool in tools] == ["reformulate"]
    assert result.structured_content["text"] == JACCARD(**REQUEST).text
