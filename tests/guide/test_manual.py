"""The manual's links lead somewhere, its examples run, and it names all that a program may use."""

import json
import re
from pathlib import Path

import pytest

from ekbox import api, export
from ekbox.hardware.mock.faults import Fault
from ekbox.sim.script import USAGE
from ekbox.terms import SELF_TEST_CUES, Cue
from ekbox.ui.state import Screen
from hardware import tables

TOP = Path(__file__).parents[2]
PAGES = sorted([*TOP.glob("*.md"), *TOP.glob("docs/*.md"), *tables.guides()])


def read(name):
    return (TOP / name).read_text(encoding="utf-8")


def section(name, heading):
    return re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", read(name), re.M | re.S)[1]


def quoted(text):
    """The first word of each piece of code in the prose."""
    prose = re.sub(r"```.*?```", "", text, flags=re.S)
    return {code.split()[0] for code in re.findall(r"`([^`]+)`", prose)}


def first_column(text):
    return quoted(" ".join(re.findall(r"^\|([^|]*)", text, re.M)))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def screen_names(kind=Screen):
    below = {name for each in kind.__subclasses__() for name in screen_names(each)}
    return below | {kind.name} if "name" in vars(kind) else below


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(TOP).as_posix())
def test_each_link_leads_to_a_file_and_a_heading_that_exist(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', read(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_each_source_file_in_the_architecture_exists():
    files = [name for name in quoted(read("docs/architecture.md")) if name.endswith(".py")]
    assert files
    assert [name for name in files if not (TOP / "ekbox" / name).exists()] == []


def test_the_api_s_example_holds():
    exec(re.search(r"```python\n(.*?)```", read("docs/api.md"), re.S)[1], {})


def test_the_example_script_shows_what_its_comment_says():
    (shown,) = api.play(re.search(r"<<'END'\n(.*?)END", read("docs/scripts.md"), re.S)[1])
    assert shown["screen"] == "paused"
    assert (shown["turn"]["correct"], shown["turn"]["misread"]) == (3, 1)


def test_the_page_on_scripts_has_exactly_their_verbs_fields_screens_and_faults():
    page = "docs/scripts.md"
    assert first_column(section(page, "Lines")) == set(USAGE)
    assert first_column(section(page, "What `show` prints")) == set(api.play("show")[0])
    assert quoted(section(page, "Screens")) == screen_names()
    assert first_column(section(page, "Faults")) == set(Fault)


def test_the_page_on_sounds_has_exactly_the_cues():
    assert first_column(read("docs/sounds.md")) == set(Cue) - SELF_TEST_CUES


def test_every_command_is_named(ekbox):
    commands = set(re.findall(r"^    ([a-z-]+)", ekbox("--help").stdout, re.M))
    assert quoted(section("docs/api.md", "Commands")) - {"ekbox"} == commands


def test_every_field_of_a_score_sheet_is_named(ekbox, tmp_path):
    api.play("choose Individual\nchoose No names\nchoose 2", state=tmp_path)
    sheet = json.loads(ekbox("export", "--format", "json", "--state", tmp_path).stdout)
    fields = {*sheet, *export.COLUMNS, *export.CHAMPION_COLUMNS}
    assert fields <= quoted(section("docs/store.md", "Score sheets"))
