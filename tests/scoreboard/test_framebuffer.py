"""A file stands in for the device, and a folder for sysfs."""

import struct
import sys

import pytest
from PIL import Image, ImageChops

from ekbox.scoreboard import framebuffer
from ekbox.scoreboard.framebuffer import LOOK_SECONDS, Geometry, TvOutput, UnusableDevice
from ekbox.scoreboard.picture import picture
from tests.scoreboard.tables import boards

SIZE = (640, 480)
PLAIN = Geometry(SIZE, 32, 4 * SIZE[0])


@pytest.fixture
def device(tmp_path, monkeypatch):
    monkeypatch.setattr(framebuffer, "GRAPHICS", tmp_path / "graphics")
    (tmp_path / "fb0").touch()
    return tmp_path / "fb0"


def plug(device, connector, status):
    folder = device.parent / "graphics/fb0/device/drm/card0" / f"card0-{connector}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "status").write_text(f"{status}\n")


def seen_on(device, geometry, layout):
    data = device.read_bytes()[geometry.origin :].ljust(geometry.stride * SIZE[1], b"\0")
    return Image.frombytes("RGB", SIZE, data, "raw", layout, geometry.stride)


def error_in(device, geometry, board, layout="BGRX"):
    seen = seen_on(device, geometry, layout)
    return max(high for _, high in ImageChops.difference(seen, picture(board, SIZE)).getextrema())


@pytest.mark.parametrize(
    ("geometry", "layout", "allowed"),
    [
        (PLAIN, "BGRX", 0),
        (Geometry(SIZE, 32, 2816, origin=5632, is_red_lowest=True), "RGBX", 0),
        (Geometry(SIZE, 16, 1280), "BGR;16", 7),
        (Geometry(SIZE, 16, 1344, is_red_lowest=True), "RGB;16", 7),
    ],
)
def test_the_picture_reaches_the_device_and_is_wiped_at_the_end(device, geometry, layout, allowed):
    output = TvOutput(device, geometry)
    for now, phase in enumerate(("ready", "running", "urgent")):
        output.picture.show(board := boards("two")[phase], 10 * now)
        output.step(10 * now)
        output.step(10 * now + 9)
        assert error_in(device, geometry, board, layout) <= allowed
    output.close(30)
    assert seen_on(device, geometry, layout).getbbox() is None


def test_with_no_tv_it_draws_nothing_and_one_plugged_in_gets_the_whole_picture(device):
    output = TvOutput(device, PLAIN)
    known = boards("two")
    plug(device, "HDMI-A-2", "disconnected")
    plug(device, "Writeback-1", "unknown")
    now = 0
    for phase in ("running", "urgent"):
        plug(device, "HDMI-A-1", "disconnected")
        device.write_bytes(b"")
        output.picture.show(known[phase], now)
        now = output.step(now)
        assert device.read_bytes() == b""
        plug(device, "HDMI-A-1", "connected")
        now = output.step(now)
        assert error_in(device, PLAIN, known[phase]) == 0
    output.close(now)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be removed")
def test_it_waits_for_a_device_that_comes_late_or_is_replaced(device):
    output = TvOutput(device, PLAIN)
    board = boards("two")["ready"]
    output.picture.show(board, 0)
    for now in (0, 2 * LOOK_SECONDS):
        device.unlink()
        assert output.step(now) == now + LOOK_SECONDS and not device.exists()
        device.touch()
        output.step(now + LOOK_SECONDS)
        assert error_in(device, PLAIN, board) == 0
    output.close(9)


@pytest.mark.skipif(sys.platform != "linux" or sys.maxsize < 2**32, reason="64-bit Linux's layout")
def test_the_kernel_s_answers_are_read_at_the_offsets_of_fb_h(monkeypatch):
    variable = bytearray(160)
    fixed = bytearray(80)
    struct.pack_into("9I", variable, 0, 1366, 768, 1366, 1536, 0, 768, 16, 0, 11)
    struct.pack_into("I", fixed, 48, 2752)
    answers = {0x4600: variable, 0x4602: fixed}
    monkeypatch.setattr("fcntl.ioctl", lambda descriptor, request, space: bytes(answers[request]))
    assert framebuffer.ask_kernel(-1) == Geometry((1366, 768), 16, 2752, origin=768 * 2752)


def test_a_plain_file_is_not_written_over_unless_it_is_described(device):
    device.write_text("notes")
    output = TvOutput(device)
    output.picture.show(boards("two")["ready"], 0)
    with pytest.raises(UnusableDevice, match="--geometry"):
        output.step(0)
    output.close(0)
    assert device.read_text() == "notes"


def test_a_folder_is_no_framebuffer(device):
    with pytest.raises(UnusableDevice, match="is no framebuffer"):
        TvOutput(device.parent, PLAIN).step(0)


@pytest.mark.parametrize(("size", "beyond"), [((320, 240), -1), ((7680, 4320), 1)])
def test_a_geometry_may_reach_its_limits_and_not_a_pixel_beyond(size, beyond):
    width, height = size
    assert Geometry.parse(f"{width}X{height}x16") == Geometry(size, 16, 2 * width, 0, False)
    for text in (f"{width + beyond}x{height}x32", f"{width}x{height + beyond}x32"):
        with pytest.raises(UnusableDevice, match="from 320x240 to 7680x4320"):
            Geometry.parse(text)


@pytest.mark.parametrize(
    ("colour", "word"),
    [((255, 0, 0), 0xF800), ((0, 255, 0), 0x07E0), ((0, 0, 255), 0x001F), ((15, 39, 23), 0x0922)],
)
def test_sixteen_bits_keep_the_top_five_six_and_five(colour, word):
    packed = Geometry(SIZE, 16, 1280).packed(Image.new("RGB", (1, 1), colour))
    assert packed == word.to_bytes(2, "little")


def test_it_looks_for_a_tv_every_two_seconds_and_says_each_piece_of_news_once(device, caplog):
    caplog.set_level("INFO")
    output = TvOutput(device, PLAIN)
    plug(device, "HDMI-A-1", "disconnected")
    assert [output.step(now) for now in (10.5, 11, 12.5)] == [12.5, 12.5, 14.5]
    plug(device, "HDMI-A-1", "connected")
    output.step(15)
    output.close(15)
    assert caplog.messages == ["Waiting for a TV", f"Drawing 640x480 at 32 bits on {device}"]
