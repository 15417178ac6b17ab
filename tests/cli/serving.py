"""Run the real service on a loopback port, in a thread."""

import http.client
import json
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from voicear_cli.service.server import create_server, listen, url_of

JSON = {"Content-Type": "application/json"}


@contextmanager
def serving(app):
    with listen("127.0.0.1", 0) as listener:
        server = create_server(app)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url_of(listener)
        finally:
            server.should_exit = True
            thread.join()


def call(url, path, body=None, headers=JSON):
    """GET, or POST a dict as JSON and anything else as it is. Returns the status, the headers and the content."""
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, response.headers, json.load(response) if is_json else response.read()
