import csv
import gzip
import shutil

import py7zr
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dumps import GARDEN, answer, question, write_dump, xml
from voicear_datasets.dumps import join, xml_table
from voicear_datasets.dumps.sites import host_of, site_name
from voicear_datasets.dumps.sources import Source
from voicear_datasets.threads import read_threads, threads_in
from voicear_text.errors import VoicearError


@pytest.fixture
def read(tmp_path):
    """Write a dump, and return its threads and counts."""

    def read(posts, **tables):
        source = Source.find(write_dump(tmp_path / "diy", posts, **tables))
        with join.open_dump(source) as dump:
            return [thread for table in dump.posts() for thread in threads_in(table, source)], dump.counts

    return read


@pytest.fixture(scope="module")
def garden():
    return list(read_threads(GARDEN))


def pack(archive, files, folder=""):
    with py7zr.SevenZipFile(archive, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 0}]) as packed:
        for file in files:
            packed.write(file, folder + file.name)
    return archive


def test_the_four_tables_are_joined(garden):
    tomatoes, basil = garden[:2]
    assert (len(garden), sum(len(thread.answers) for thread in garden)) == (30, 41)
    assert (tomatoes.url, tomatoes.author) == ("", "Rowan")
    assert [(a.id, a.score, a.accepted, a.original) for a in tomatoes.answers] == [
        (201, 24, True, None),
        (202, 6, False, None),
    ]
    assert basil.answers[0].original.endswith("starve one another.")
    assert {thread.id: thread.duplicate_of for thread in garden if thread.duplicate_of} == {160: [1], 161: [32]}


@pytest.mark.parametrize("forbidden", ["&#x0B;", "&#11;", "\x0b", "&#x0;", "&#xFFFE;", "&#xD83D;"])
def test_a_character_that_xml_forbids_is_dropped(read, forbidden):
    threads, _ = read(xml([question(1, body="Oil@ the\nhinge."), question(2)]).replace("@", forbidden))
    assert [thread.body for thread in threads] == ["Oil the\nhinge.", "<p>It is loud.</p>"]


@pytest.mark.parametrize(("codec", "mark"), [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff")])
def test_encodings(tmp_path, codec, mark):
    text = xml([question(1, "Crème 🍮?")], encoding=codec.removesuffix("-le")).replace("\n", "\r\n")
    (tmp_path / "Posts.xml").write_bytes((mark + text).encode(codec))
    assert [thread.title for thread in read_threads(tmp_path, "diy")] == ["Crème 🍮?"]


def test_skipped_posts_are_counted(read):
    posts = [
        question(1),
        question(1, "Again?"),
        question(2, DeletionDate="2020-01-01T00:00:00"),
        question(3, title=" "),
        question(1000000001, OwnerUserId=-1),
        answer(1000000010, 1, OwnerUserId=-1),
        answer(4, 1),
        answer(5, 2),
        answer(6, 99),
        {"Id": 7, "PostTypeId": 5, "Body": "A tag's wiki."},
    ]
    links = [{"PostId": 1, "RelatedPostId": 2, "LinkTypeId": 3}]
    (thread,), counts = read(posts, PostLinks=links)
    assert (thread.title, [a.id for a in thread.answers], thread.duplicate_of) == (posts[0]["Title"], [4], [])
    assert counts == {
        "questions": 1,
        "answers": 1,
        "skipped: repeated Id": 1,
        "skipped: deleted": 1,
        "skipped: question without a title": 1,
        "skipped: planted in the dump": 2,
        "skipped: answer without its question": 2,
        "skipped: neither question nor answer": 1,
        "skipped: duplicate link to a missing question": 1,
    }


def test_tags(read):
    threads, _ = read([question(1, Tags="|bread|c++|"), question(2, Tags="<bread><c++>"), question(3)])
    assert [thread.tags for thread in threads] == [["bread", "c++"], ["bread", "c++"], []]


def test_a_prolog_and_an_answer_before_its_question(read):
    prolog = "<!-- CC BY-SA: <row> -->\n<!DOCTYPE posts SYSTEM 'posts.dtd'>\n<posts>"
    (thread,), _ = read(xml([answer(1, 2), question(2)]).replace("<posts>", prolog), PostLinks="<postlinks />")
    assert [a.id for a in thread.answers] == [1]


def test_authors(read):
    owners = [{"OwnerUserId": 7}, {"OwnerDisplayName": "Gone"}, {"OwnerUserId": 8}, {}]
    posts = [question(1), *(answer(2 + number, 1, **owner) for number, owner in enumerate(owners))]
    (thread,), _ = read(posts, Users=[{"Id": 7, "DisplayName": "Ann"}])
    assert [a.author for a in thread.answers] == ["Ann", "Gone", "user8", "unknown"]


@pytest.mark.parametrize(
    ("opening", "removed"),
    [
        ("<p><strong>Possible Duplicates:</strong><br>", True),
        ("\n  <p><b>This question already has an answer here:</b>", True),
        ("<p>Possible duplicate keys were found", False),
    ],
)
def test_the_duplicate_notice_is_removed_and_other_quotes_are_not(read, opening, removed):
    quote = f'<blockquote>{opening}<a href="/q/2">Other</a></p></blockquote>\n'
    (thread,), _ = read([question(1, body=f"{quote}<blockquote>Mine.</blockquote>")])
    assert thread.body == ("" if removed else quote) + "<blockquote>Mine.</blockquote>"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (xml([question(1), question(2)])[:-30], "cut short"),
        (xml([question(1)]).removesuffix("</posts>"), "cut short"),
        (xml([question(1), question(2, body="@")]).replace("@", "a & b"), "line 4"),
        ("", "empty"),
        (xml([]), "no questions"),
        (xml([question(1, Score="many")]), "Score.*many"),
    ],
)
def test_a_broken_file_is_refused(read, text, message):
    with pytest.raises(VoicearError, match=message):
        read(text)


def test_an_endless_row_is_refused(read, monkeypatch):
    monkeypatch.setattr(xml_table, "CHUNK_BYTES", 100)
    monkeypatch.setattr(xml_table, "MAX_ROW_BYTES", 500)
    with pytest.raises(VoicearError, match="over 500 bytes"):
        read([question(1, body="x" * 5000)])


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.randoms(), st.integers(60, 400), st.integers(1, 5))
def test_threads_do_not_depend_on_order_or_on_where_chunks_end(tmp_path_factory, random, chunk, batch):
    parents = {id: random.randint(1, 4) for id in range(10, 22)}
    posts = [*map(question, range(1, 6)), *(answer(id, parent, f"<row é{id}>") for id, parent in parents.items())]
    random.shuffle(posts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xml_table, "CHUNK_BYTES", chunk)
        patch.setattr(join, "BATCH_POSTS", batch)
        threads = list(read_threads(write_dump(tmp_path_factory.mktemp("dump"), posts), "diy"))
    assert [(thread.id, [a.body for a in thread.answers]) for thread in threads] == [
        (number, [f"<row é{id}>" for id in parents if parents[id] == number]) for number in range(1, 6)
    ]


def test_every_form_of_a_dump_gives_the_same_threads(tmp_path, garden):
    tables = sorted(GARDEN.glob("*.xml"))
    for table in tables:
        pack(tmp_path / f"garden.stackexchange.com-{table.stem}.7z", [table])
    sources = [
        GARDEN / "Posts.xml",
        pack(tmp_path / "garden.stackexchange.com.7z", tables),
        pack(tmp_path / "garden.7z", tables, "inside/"),
        tmp_path / "garden.stackexchange.com-Posts.7z",
    ]
    for source in sources:
        assert list(read_threads(source, "garden")) == garden


def test_an_archive_without_posts_lists_what_it_holds(tmp_path):
    inner = pack(tmp_path / "inner.7z", [GARDEN / "Posts.xml"])
    with pytest.raises(VoicearError, match=r"found inner\.7z"):
        list(read_threads(pack(tmp_path / "outer.7z", [inner])))
    with pytest.raises(VoicearError, match=r"found Users\.xml"):
        list(read_threads(pack(tmp_path / "users.only.7z", [GARDEN / "Users.xml"])))


@pytest.mark.parametrize("damage", [lambda data: data[:-50], lambda data: data[:500] + bytes(50) + data[550:]])
def test_a_damaged_archive_is_refused(tmp_path, damage):
    archive = pack(tmp_path / "diy.7z", [GARDEN / "Posts.xml"])
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(VoicearError, match="7z"):
        list(read_threads(archive))


def test_a_csv_export_gives_the_same_threads_as_xml(tmp_path):
    posts = [
        question(1, body='<p>Say "hi",\nthen go.</p>', AcceptedAnswerId=2, CreationDate="2020-01-02T03:04:05"),
        answer(2, 1, score=-3),
    ]
    with gzip.open(tmp_path / "diy.csv.gz", "wt", newline="") as file:
        writer = csv.DictWriter(file, list(posts[0] | posts[1]), delimiter=";")
        writer.writeheader()
        writer.writerows([posts[0] | {"CreationDate": "2020-01-02 03:04:05"}, posts[1] | {"ParentId": "1.0"}])
    assert list(read_threads(tmp_path / "diy.csv.gz")) == list(read_threads(write_dump(tmp_path / "diy", posts)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Id,Title,Body,CreationDate\n1,Why?,So,01/02/2024\n", "01/02/2024"),
        ('Id,Title,Body,Score\n1,Why?,So,"1,200"\n', "1,200"),
        ("Id,Title\n1,Why?\n", "Body"),
    ],
)
def test_an_ambiguous_export_is_refused(tmp_path, text, message):
    (tmp_path / "diy.csv").write_text(text)
    with pytest.raises(VoicearError, match=message):
        list(read_threads(tmp_path / "diy.csv"))


def test_sources_that_name_no_site(tmp_path):
    (tmp_path / "QueryResults.csv").touch()
    for source in (tmp_path / "QueryResults.csv", shutil.copytree(GARDEN, tmp_path / "New folder")):
        with pytest.raises(VoicearError, match="--site"):
            Source.find(source)


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("beer.stackexchange.com", "beer"),
        ("history.meta.stackexchange.com", "history.meta"),
        ("meta.stackexchange.com", "meta"),
        ("computergraphics.stackexchange.com", "computergraphics"),
        ("ru.stackoverflow.com", "ru.stackoverflow"),
        ("mathoverflow.net", "mathoverflow"),
    ],
)
def test_sites_and_hosts(host, site):
    assert (site_name(host), site_name(f"{host} (1)"), host_of(site)) == (site, site, host)


@pytest.mark.parametrize(
    ("folder", "site", "host", "licence"),
    [
        ("dump", None, "", ""),
        ("beer.com", None, "", ""),
        ("dump", "intranet", "", ""),
        ("beer", None, "beer.stackexchange.com", "CC BY-SA"),
        ("history.meta", None, "history.meta.stackexchange.com", "CC BY-SA"),
        ("newsite.stackexchange.com (1)", None, "newsite.stackexchange.com", "CC BY-SA"),
        ("dump", "askubuntu", "askubuntu.com", "CC BY-SA"),
        ("dump", "https://newsite.stackexchange.com/", "newsite.stackexchange.com", "CC BY-SA"),
        ("dump", "https://ask.example.org", "ask.example.org", ""),
    ],
)
def test_no_link_or_licence_is_invented(tmp_path, caplog, folder, site, host, licence):
    dump = write_dump(tmp_path / folder, [question(1), answer(2, 1), answer(3, 1, ContentLicense="MIT")])
    (thread,) = read_threads(dump / "Posts.xml", site)
    links = [host and f"https://{host}/{path}" for path in ("q/1", "a/2", "a/3")]
    assert [post.url for post in (thread, *thread.answers)] == links
    assert [post.license for post in (thread, *thread.answers)] == [licence, licence, "MIT"]
    assert ("--site" in caplog.text) == (not host)
