import json
import re
from pathlib import Path

import pytest

import ekbox.config
from ekbox.config import loading
from ekbox.config.schema import parse
from ekbox.config.settings import ConfigError, Settings, as_keys
from ekbox.config.text import decode, read_bytes

EXAMPLE = (Path(ekbox.config.__file__).parent / "example.yaml").read_text()
CLEAN = """turn_seconds: 45
names:
  - Zoë
  - No
pins:
  correct: 5
  buzzer: 13
buzzer:
  kind: active
display:
  driver: sh1106
  address: 0x3D
"""


def read(text):
    return parse(decode(text if isinstance(text, bytes) else text.encode()).text, Path("/boot"))


def test_the_clean_file():
    settings = read(CLEAN)
    assert (settings.turn_seconds, settings.names) == (45, ("Zoë", "No"))
    assert (settings.pins.correct, settings.pins.buzzer, settings.display.address) == (5, 13, 0x3D)


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "utf-32")),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("  ", "\t").replace(": ", ":\t"),
        CLEAN.replace("  buzzer: 13", "\t\tbuzzer: 13").replace("  - No", "     -No"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(": ", ":"),
        CLEAN.replace("\n", "  \n\n ") + "\x1a",
        CLEAN.replace("turn_seconds", "Turn Seconds")
        .replace("sh1106", "SH1106")
        .replace("pins", "PINS"),
        CLEAN.replace("45", "045").replace("13", "'013'").replace(": 5", ': "GPIO5"'),
        CLEAN.replace("45", "45.0").replace("0x3D", "3d").replace("Zoë", "“Zoë”"),
        CLEAN.replace("names:\n  - Zoë\n  - No", "names: Zoë, No"),
        CLEAN.replace("  - ", "- "),
        f"---\n{CLEAN}sound:\n...\n",
        json.dumps(as_keys(read(CLEAN)), indent=2),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize("text", ["", "\ufeff", "# nothing\n", "---\n", "pins:\nnames:\n", EXAMPLE])
def test_an_empty_file_gives_the_defaults(text):
    assert read(text) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_box_finds_one_setting_among_the_comments(tmp_path, encoding, line_end):
    file = tmp_path / "ekbox.yaml"
    edited = EXAMPLE.replace("#turn_seconds: 60", "turn_seconds: 45")
    for text, expected in ((EXAMPLE, Settings()), (edited, Settings(turn_seconds=45))):
        file.write_text(text, encoding, newline=line_end)
        assert loading.load(file, None) == loading.Startup(expected, good_file=file.read_bytes())


def test_the_example_shows_every_key_and_its_default():
    text = re.sub(r"(?m)^#(?=\w|  )", "", EXAMPLE)
    assert as_keys(read(text)) == {**as_keys(Settings()), "names": ("Asha", "Imran")}
    for key, value in as_keys(Settings()).items():
        assert all(
            f"{name}:" in text for name in [key, *(value if isinstance(value, dict) else [])]
        )


def test_the_tv_and_the_buzzer_s_level():
    assert (Settings().tv, Settings().buzzer.sounds_on) == (True, "high")
    settings = read("TV: No\nbuzzer:\n  sounds on: LOW")
    assert (settings.tv, settings.buzzer.sounds_on) == (False, "low")


def test_yaml_s_guessing_never_changes_a_name():
    names = ("No", "on", "null", "~", "007", "1e3", "0x1F", "12:30", "2024-01-01", "=1+1", "O'Neil")
    assert read("names:\n" + "".join(f"  - {name}\n" for name in names)).names == names


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\nturn_secnds: 5", 2, "'turn_secnds' is not a setting. Write turn_seconds"),
        ("pins:\n  corect: 5", 2, "Write correct"),
        ("volume: 5", 1, "below 'sound:'"),
        ("volum: 5", 1, "Write volume, on an indented line below 'sound:'"),
        ("turn_seconds: 5\nTurn_Seconds: 6", 2, "turn_seconds is repeated from line 1"),
        ("pins:\n  next: 5\n  next: 6", 3, "pins.next is repeated"),
        (
            "pins:\n  correct: 5\n  pass: 5",
            3,
            "pins.pass is GPIO 5, which is taken by pins.correct",
        ),
        ("pins:\n  buzzer: 17", 2, "pins.correct by default"),
        ("pins:\n  next: 3", 2, "the I2C bus"),
        ("display:\n  bus: spi\npins:\n  next: 10", 4, "the SPI bus"),
        ("sound:\n  amplifier: yes\npins:\n  buzzer: 18", 4, "I2S"),
        ("pins:\n  next: 40", 2, "pins.next is 40, which is out of range"),
        ("turn_seconds: 0", 1, "from 1 to 600"),
        ("turn_seconds: 1.5", 1, "not a whole number"),
        ("turn_seconds: [1]", 1, "one value"),
        ("display:\n  driver: ssd1305", 2, "display.driver cannot be"),
        ("display:\n  address: 0x78", 2, "marked 0x78 is 0x3C"),
        ("buzzer:\n  sounds_on: 0", 2, "Use high or low"),
        ("tv: hdmi", 1, "Use yes or no"),
        ("pins: 5", 1, "pins should hold settings"),
        ("just words", 1, "key: value"),
        ("turn_seconds: 5\ndeck_cards 5\nnames:", 2, "no colon"),
        ("names:\n  - 'Asha\n  - Imran\n", 2, "quote is not closed"),
        ("names:\n  - @asha", 2, "quotes"),
        ("names:\n  - !Bang", 2, "quotes"),
        ("names:\n  - Asha\ndeck_cards 5", 3, "no colon"),
        ('names: ["a\\nb"]', 1, "control character"),
        ("a: 1\n\x07", 2, "control character"),
        ("names: " + "[" * 5000, 1, "limit of 8"),
        ("a: &a [x]\nb: [" + "*a, " * 99 + "]", 2, "limit of 20"),
        ("#" * 70_000 + "\n", None, "limit of 64 KiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_its_line_and_cause(tmp_path, text, line, words):
    (tmp_path / "file").write_text(text)
    with pytest.raises(ConfigError) as refusal:
        read(read_bytes(tmp_path / "file"))
    assert (refusal.value.line, words in str(refusal.value)) == (line, True), refusal.value


def test_check_config_prints_the_settings(ekbox, tmp_path):
    (tmp_path / "a.yaml").write_text('pins: {pass: 6}\nnames: ["\\U000F0001"]')
    result = ekbox("check-config", tmp_path / "a.yaml")
    settings = json.loads(result.stdout)
    assert (result.returncode, settings["turn_seconds"], settings["pins"]["pass"]) == (0, 60, 6)
    assert "seat's label" in result.stderr


def test_check_config_refuses_with_one_line(ekbox, tmp_path):
    (tmp_path / "a.yaml.txt").write_text("turn_seconds: soon")
    for name, words in (("a.yaml.txt", "line 1"), ("a.yaml", "Notepad")):
        result = ekbox("check-config", tmp_path / name)
        (line,) = result.stderr.splitlines()
        assert (result.returncode, result.stdout, words in line) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "low", "high"),
    [
        ("turn_seconds: {}", 1, 600),
        ("deck_cards: {}", 1, 5000),
        ("sound:\n  volume: {}", 0, 100),
        ("display:\n  bus: spi\npins:\n  pass: {}", 2, 27),
    ],
)
def test_a_number_may_reach_its_limits_and_go_no_further(line, low, high):
    assert read(line.format(low)) != read(line.format(high))
    for value in (low - 1, high + 1):
        with pytest.raises(ConfigError, match="out of range"):
            read(line.format(value))


@pytest.mark.parametrize(
    ("text", "most", "words"),
    [
        (lambda count: f"names: [{'x' * count}]", 60, "longer than"),
        (lambda count: f"names: {', '.join(map(str, range(count)))}", 200, "more than"),
        (lambda count: f"names: [&a Bo{', *a' * count}]", 20, "aliases"),
        (lambda count: "#" * count, 65536, "larger than"),
    ],
)
def test_a_file_may_reach_each_limit_and_go_no_further(tmp_path, text, most, words):
    (file := tmp_path / "file").write_text(text(most))
    assert loading.read(file).data == text(most).encode()
    file.write_text(text(most + 1))
    with pytest.raises(ConfigError, match=words):
        loading.read(file)


@pytest.mark.parametrize(("depth", "words"), [(7, "one value"), (8, "nesting")])
def test_nesting_is_refused_as_such_only_past_its_limit(depth, words):
    with pytest.raises(ConfigError, match=words):
        read(f"names: {'[' * depth}{']' * depth}")


@pytest.mark.parametrize(("length", "echo"), [(80, "x" * 80), (81, "x" * 80 + "…")])
def test_a_message_repeats_only_the_start_of_a_long_value(length, echo):
    with pytest.raises(ConfigError, match=f"'{echo}'"):
        read(f"tv: {'x' * length}")


@pytest.mark.parametrize(
    ("written", "address"),
    [("0x3c", 0x3C), ("3C", 0x3C), ("60", 0x3C), ("0X03D", 0x3D), ("61", 0x3D)],
)
def test_an_address_is_read_in_either_base(written, address):
    assert read(f"display:\n  address: {written}").display.address == address


def test_a_hexadecimal_address_is_not_taken_for_decimal():
    with pytest.raises(ConfigError, match="Use 0x3C or 0x3D"):
        read("display:\n  address: 0x60")


def test_each_buffer_is_twice_the_one_before():
    sizes = [2**power for power in range(7, 13)]
    assert [read(f"sound:\n  buffer: {size}").sound.buffer for size in sizes] == sizes


def test_only_a_good_file_is_remembered_and_only_when_it_has_changed(tmp_path):
    file = tmp_path / "ekbox.yaml"
    state = tmp_path / "new/state"

    def start_with(text):
        file.write_text(text)
        (startup := loading.load(file, state)).remember(state)
        return startup.settings.turn_seconds, (state / loading.LAST_GOOD).stat().st_ino

    first = start_with("turn_seconds: 30")
    assert start_with("turn_seconds: 30") == start_with("turn_seconds: soon") == first
    assert [start_with(f"turn_seconds: {text}")[0] for text in ("20", "soon")] == [20, 20]
