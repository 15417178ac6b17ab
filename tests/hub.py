"""A stand-in for the Hugging Face Hub on the loopback address: enough for the real clients to push and load.

    hub = LoopbackHub(tmp_path / "cache")
    with hub as env:
        subprocess.run([...], env=env)
    hub.repos["models", "tester/name"].files

The clients read their settings at import, so they run in a subprocess. Before `load_dataset` there, set
`datasets.config.USE_PARQUET_EXPORT = False`, or it asks the Hub's viewer, which is another host.
"""

import base64
import hashlib
import json
import os
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

USER = "tester"
TOKEN = "hf_loopback"

_ID = r"(?:[\w-]+/)?[\w.-]+"
_CARD_RULES = dict.fromkeys(("base_model", "datasets", "dataset.type"), _ID) | {
    "language": "[a-z]{2,3}|code|multilingual",
    "license": r"[a-z0-9][a-z0-9.+-]*",
    "license_name": r"[a-z0-9.-]+",
    "tags": ".+",
}
_API = r"/api/(?P<kind>models|datasets)/(?P<name>[^/]+/[^/]+)"
_FILES = r"/(?:(?P<kind>datasets)/)?(?P<name>[^/]+/[^/]+)"
_ROUTES = [
    ("GET", "/api/whoami-v2", "whoami"),
    ("POST", "/api/repos/create", "create"),
    ("POST", "/api/validate-yaml", "validate"),
    ("PUT", r"/blobs/(?P<oid>\w+)", "store"),
    ("GET", _API + r"(?:/revision/[^/]+)?", "info"),
    ("GET", _API + r"/tree/[^/]+(?:/(?P<folder>.*))?", "tree"),
    ("POST", _API + r"/paths-info/[^/]+", "paths"),
    ("POST", _API + r"/preupload/[^/]+", "preupload"),
    ("POST", _API + r"/commit/[^/]+", "commit"),
    ("PUT", _API + "/settings", "settings"),
    ("POST", _FILES + r"\.git/info/lfs/objects/batch", "batch"),
    ("GET", _FILES + r"/resolve/[^/]+/(?P<path>.+)", "resolve"),
]


@dataclass
class Repo:
    name: str
    private: bool
    files: dict = field(default_factory=dict)
    commits: int = 0

    @property
    def sha(self):
        return hashlib.sha1(f"{self.name}@{self.commits}".encode()).hexdigest()


class LoopbackHub:
    """Entering starts the server and gives a subprocess's whole environment. Routes named in `failing` answer 400."""

    def __init__(self, cache):
        self.cache = cache
        self.repos = {}
        self.blobs = {}
        self.failing = set()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.hub = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGING"))}
        return inherited | {
            "HF_ENDPOINT": self.url,
            "HF_TOKEN": TOKEN,
            "HF_HOME": str(self.cache),
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()


def _git_id(content):
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _card_errors(card):
    """The rules of the Hub's check of a card's metadata that bear on the fields that voicear writes."""
    front = re.match(r"---\r?\n(.*?)\n---", card, re.DOTALL)
    data = (front and yaml.safe_load(front[1])) or {}
    fields = [(key, value) for key in _CARD_RULES for value in _listed(data.get(key))]
    for model in data.get("model-index", []):
        fields.append(("name", model.get("name")))
        for result in model["results"]:
            fields += [("dataset.type", result["dataset"].get("type")), ("name", result["dataset"].get("name"))]
            fields += [("name", entry.get("type")) for entry in (result["task"], *result["metrics"])]
    fields += [("name", config.get("config_name")) for config in data.get("configs", [])]
    return [
        f'"{key}" with value "{value}" fails to match the required pattern'
        for key, value in fields
        if not (isinstance(value, str) and re.fullmatch(_CARD_RULES.get(key, ".+"), value, re.ASCII))
    ]


def _listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        self.hub, url = self.server.hub, urlsplit(self.path)
        self.query, self.body = parse_qs(url.query), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        for method, pattern, route in _ROUTES:
            if method == self.command.replace("HEAD", "GET") and (match := re.fullmatch(pattern, unquote(url.path))):
                return self.dispatch(route, match.groupdict())
        return self.fail(404, "NotFound")

    do_GET = do_HEAD = do_POST = do_PUT = handle_request

    def dispatch(self, route, arguments):
        if route in self.hub.failing:
            return self.fail(400, "Refused")
        if "name" in arguments:
            repo = self.hub.repos.get((arguments.pop("kind") or "models", arguments.pop("name")))
            if repo is None or (repo.private and self.headers.get("Authorization") != f"Bearer {TOKEN}"):
                return self.fail(404, "RepoNotFound")
            arguments["repo"] = repo
        return getattr(self, route)(**arguments)

    def whoami(self):
        self.reply({"type": "user", "name": USER, "orgs": []})

    def validate(self):
        errors = [{"message": message} for message in _card_errors(json.loads(self.body)["content"])]
        self.reply({"errors": errors, "warnings": []}, 400 if errors else 200)

    def create(self):
        request = json.loads(self.body)
        name, kind = f"{request.get('organization') or USER}/{request['name']}", request.get("type") or "model"
        exists = (f"{kind}s", name) in self.hub.repos
        private = request.get("private") or request.get("visibility") == "private"
        self.hub.repos.setdefault((f"{kind}s", name), Repo(name, private))
        self.reply({"url": f"{self.hub.url}/{'datasets/' * (kind == 'dataset')}{name}"}, 409 if exists else 200)

    def settings(self, repo):
        request = json.loads(self.body)
        repo.private = request.get("private") or request.get("visibility") == "private"
        self.reply({})

    def info(self, repo):
        siblings = [{"rfilename": path} for path in repo.files]
        self.reply({"id": repo.name, "sha": repo.sha, "private": repo.private, "siblings": siblings})

    def tree(self, repo, folder):
        prefix = f"{folder.strip('/')}/" if folder else ""
        deep = self.query.get("recursive", [""])[0].lower() == "true"
        inside = [entry for entry in self.entries(repo) if entry["path"].startswith(prefix)]
        if prefix and not inside:
            return self.fail(404, "EntryNotFound")
        return self.reply([entry for entry in inside if deep or "/" not in entry["path"].removeprefix(prefix)])

    def paths(self, repo):
        wanted = parse_qs(self.body.decode()).get("paths", [])
        self.reply([entry for entry in self.entries(repo) if entry["path"] in wanted])

    def entries(self, repo):
        folders = {path[: slash.start()] for path in repo.files for slash in re.finditer("/", path)}
        return [{"type": "directory", "path": path, "oid": "0" * 40, "size": 0} for path in sorted(folders)] + [
            {"type": "file", "path": path, "oid": _git_id(content), "size": len(content)}
            for path, content in repo.files.items()
        ]

    def preupload(self, repo):
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = {path: "lfs" if path.endswith((".parquet", ".safetensors")) else "regular" for path in paths}
        self.reply({"files": [{"path": p, "uploadMode": mode, "shouldIgnore": False} for p, mode in modes.items()]})

    def batch(self, repo):
        objects = json.loads(self.body)["objects"]
        for blob in objects:
            if blob["oid"] not in self.hub.blobs:
                blob["actions"] = {"upload": {"href": f"{self.hub.url}/blobs/{blob['oid']}"}}
        self.reply({"transfer": "basic", "objects": objects})

    def store(self, oid):
        self.hub.blobs[oid] = self.body
        self.reply({})

    def commit(self, repo):
        for line in map(json.loads, self.body.splitlines()):
            key, value = line["key"], line["value"]
            if key == "file":
                repo.files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                repo.files[value["path"]] = self.hub.blobs[value["oid"]]
            elif key == "deletedFile":
                del repo.files[value["path"]]
        repo.commits += 1
        self.reply({"commitUrl": f"{self.hub.url}/{repo.name}/commit/{repo.sha}", "commitOid": repo.sha})

    def resolve(self, repo, path):
        if path not in repo.files:
            return self.fail(404, "EntryNotFound", {"X-Repo-Commit": repo.sha})
        content = repo.files[path]
        headers = {"ETag": f'"{_git_id(content)}"', "X-Repo-Commit": repo.sha, "Accept-Ranges": "bytes"}
        if not (span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))):
            return self.reply(content, 200, headers)
        start, end = int(span[1]), min(int(span[2] or len(content)), len(content) - 1)
        return self.reply(
            content[start : end + 1], 206, headers | {"Content-Range": f"bytes {start}-{end}/{len(content)}"}
        )

    def fail(self, status, code, headers=None):
        self.reply({"error": code}, status, {"X-Error-Code": code, **(headers or {})})

    def reply(self, content, status=200, headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass
