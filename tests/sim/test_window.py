import contextlib
import os
import threading
import time
from datetime import date
from pathlib import Path

import pygame
import pytest
from PIL import Image

from ekbox import export
from ekbox.cli import main
from ekbox.commands import run
from ekbox.daemon.scoreboard import feed_of
from ekbox.scoreboard.derive import Moment
from ekbox.scoreboard.picture import picture, result_png
from ekbox.sim import artwork, desktop
from ekbox.sim import window as window_module
from ekbox.sim.panes import Show
from ekbox.sim.window import Window, help_lines
from ekbox.store import archive
from tests.host import counts

FOCUS_LOST = (pygame.WINDOWFOCUSLOST, {})
SMALL = (640, 360)  # a window of this size is quicker to draw
LARGE = (1600, 900)


@pytest.fixture
def send(host):
    with window_on(host) as post:
        yield post


@contextlib.contextmanager
def window_on(host, show=Show.BOTH):
    window = Window(host.rig, host.daemon, feed_of(host.daemon), show=show)
    pygame.display.set_mode(SMALL)

    def post(*events, then=1.0):
        for kind, details in events:
            pygame.event.post(pygame.event.Event(kind, details))
        window.update()
        host.wait(then)
        window.update()
        return window

    yield post
    window.close()


def down(key, place=None, mod=0):
    return pygame.KEYDOWN, {"key": key, "scancode": place or 1000 + key % 1000, "mod": mod}


def up(key, place=None):
    return pygame.KEYUP, down(key, place)[1]


def tap(key, place=None):
    return down(key, place), up(key, place)


def text(words):
    return pygame.TEXTINPUT, {"text": words}


def click(x, y):
    details = {"button": pygame.BUTTON_LEFT, "pos": (x, y)}
    return (pygame.MOUSEBUTTONDOWN, details), (pygame.MOUSEBUTTONUP, {**details, "pos": (0, 0)})


def seen():
    surface = pygame.display.get_surface()
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def test_keys_play_a_turn_even_when_press_and_release_come_together(host, send):
    for key in (pygame.K_SPACE, *b"14n", pygame.K_KP_ENTER, *b"1cp3"):
        send(*tap(key))
    assert host["turn"] == counts(2, 1, 1)
    send(down(pygame.K_SPACE))
    assert host["screen"] == "paused"


@pytest.mark.parametrize("symbols", [map(ord, "मजस"), map(ord, "چپم"), map(ord, "сзь"), (0, 0, 0)])
def test_the_letters_work_on_a_layout_that_has_none_of_them(host, send, symbols):
    host.individual().tap("next")
    for symbol, place in zip(
        symbols, (pygame.KSCAN_C, pygame.KSCAN_P, pygame.KSCAN_M), strict=True
    ):
        send(*tap(symbol, place))
    assert host["turn"] == counts(1, 1, 1)


def test_a_latin_layout_keeps_its_own_letters(host, send):
    host.individual().tap("next")
    send(*tap(pygame.K_j, pygame.KSCAN_C), *tap(pygame.K_p, pygame.KSCAN_R))  # Dvorak
    send(*tap(ord('"'), pygame.KSCAN_3), *tap(pygame.K_COMMA, pygame.KSCAN_M))  # French
    send(down(pygame.K_c, mod=pygame.KMOD_LCTRL), up(pygame.K_c))
    assert host["turn"] == counts(0, 1, 1)


def test_arrows_and_escape_work_lists_and_numbers(host, send):
    def after(*keys):
        for key in keys:
            send(*tap(key))
        return host["selected"]

    assert after(pygame.K_DOWN, pygame.K_DOWN, pygame.K_UP) == "Team Play"
    assert after(pygame.K_LEFT, pygame.K_RETURN, pygame.K_DOWN) == "No names"
    assert after(pygame.K_RETURN, pygame.K_UP, pygame.K_UP, pygame.K_DOWN) == 5
    assert after(pygame.K_ESCAPE, pygame.K_ESCAPE, pygame.K_ESCAPE) == "Individual"
    assert host["screen"] == "home"


def test_arrows_and_escape_never_score(host, send):
    host.individual().tap("next")
    for screen in ("running", "review"):
        for key in (pygame.K_DOWN, pygame.K_UP, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_ESCAPE):
            send(*tap(key))
        assert (host["screen"], host["turn"]) == (screen, counts())
        host.wait(60)


def test_the_mouse_works_the_buttons_beside_the_scoreboard_and_alone(host, send):
    pygame.display.set_mode(LARGE)
    x, y = artwork.CAPS["correct"].centre
    top = (900 - (artwork.SIZE[1] + artwork.NOTES_HEIGHT) // 2) // 2
    send(*click(1200 + x // 2, top + y // 2))
    assert host["selected"] == "Team Play"
    send(*tap(pygame.K_TAB))
    pygame.display.set_mode((artwork.SIZE[0] // 2, artwork.SIZE[1] // 2))
    send(*click(x // 2, y // 2))
    assert host["selected"] == "Casual"


def test_losing_the_focus_lets_go(host, send):
    send(down(pygame.K_c), FOCUS_LOST, then=6)
    assert not host.sees("stuck")


@pytest.mark.parametrize("loss", [[FOCUS_LOST], [up(pygame.K_SPACE), FOCUS_LOST]])
def test_losing_the_focus_with_next_down_does_not_start_the_clock(host, send, loss):
    host.individual()
    send(down(pygame.K_SPACE), then=0.2)
    send(*loss, then=2)
    assert host["screen"] == "ready"
    send(*tap(pygame.K_SPACE))
    assert host["screen"] == "running"


def test_the_keyboard_types_a_name_in_any_script(host, send):
    host.individual().more("Players", "P1", "Rename")
    send(down(pygame.K_4), text("4"), then=0.1)
    assert host["screen"] == "spell"
    send(text("4"), up(pygame.K_4))  # it repeats
    for letter in "anu":
        send(down(ord(letter)), text(letter), up(ord(letter)))
    send(down(pygame.K_SPACE), text(" "), up(pygame.K_SPACE), text("देवीx"))
    send(*tap(pygame.K_BACKSPACE), *tap(pygame.K_KP_ENTER))
    assert list(host["totals"]) == ["Anu देवी", "P2", "P3"]
    assert host["screen"] == "players_menu"


def test_the_window_opens_on_the_scoreboard_and_follows_the_game(host, send):
    pygame.display.set_mode(LARGE)
    host.individual().tap("next")
    send()
    for _ in range(2):
        send(*tap(pygame.K_c), then=0.3)
        send(then=3)
        expected = picture(host.scoreboard(), (1200, 900))
        assert seen().crop((0, 0, 1200, 900)).tobytes() == expected.tobytes()
        send(*tap(pygame.K_TAB))
        assert seen().getpixel((5, 450)) == artwork.TABLE
        send(*tap(pygame.K_TAB))
        assert seen().tobytes() == picture(host.scoreboard(), LARGE).tobytes()
        send(*tap(pygame.K_TAB))


def test_the_box_alone_shows_the_panel_s_pixels(host, send):
    pygame.display.set_mode(artwork.SIZE)
    send(*tap(pygame.K_TAB), *tap(pygame.K_n))
    left, top = (a + b + 1 for a, b in zip(artwork.GLASS[:2], artwork.PIXELS_AT, strict=True))
    surface = pygame.display.get_surface()
    scale = artwork.SCALE
    lit = [
        surface.get_at((left + x * scale, top + y * scale)).b > 160
        for y in range(64)
        for x in range(128)
    ]
    assert lit == [bool(dot) for dot in host.rig.panel.image().convert("L").tobytes()]
    assert not send((pygame.QUIT, {})).is_open


@pytest.mark.parametrize("size", [(1, 1), (480, 270), (500, 1000), (2000, 280)])
def test_a_window_of_any_shape_can_be_played(host, send, size):
    pygame.display.set_mode(size)
    for key in b"n14nnc":
        send(*tap(key), *click(0, 0))
    assert host["turn"] == counts(1)


def test_f11_fills_the_screen_and_escape_gives_it_back(host, send):
    pygame.display.set_mode(LARGE)
    host.individual()
    send(*tap(pygame.K_F11))
    assert pygame.display.get_surface().get_flags() & pygame.FULLSCREEN
    assert os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] == "0"
    send(*tap(pygame.K_ESCAPE))
    assert not pygame.display.get_surface().get_flags() & pygame.FULLSCREEN
    assert seen().size == LARGE


def test_with_two_displays_the_box_stays_and_the_scoreboard_moves(host, send, monkeypatch):
    pygame.display.set_mode(LARGE)
    monkeypatch.setattr(desktop, "other_display", lambda window: 0)
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: 2)
    host.individual()
    tv = send(*tap(pygame.K_F11), then=3)._panes.tv
    assert seen().getpixel((5, 450)) == artwork.TABLE and seen().size == LARGE
    tv._texture.draw()
    drawn = pygame.image.tobytes(tv._renderer.to_surface(), "RGB")
    assert drawn == picture(host.scoreboard(), tv.window.size).tobytes()
    assert send((pygame.WINDOWCLOSE, {"window": tv.window})).is_open
    assert seen().getpixel((5, 450)) != artwork.TABLE
    send(*tap(pygame.K_F11))
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: 1)
    assert send()._panes.tv is None


def test_a_clicker_scores_and_a_held_key_scores_once(host, send):
    host.individual().tap("next")
    send(*tap(pygame.K_PAGEUP))
    send(*[down(pygame.K_PAGEDOWN)] * 3, up(pygame.K_PAGEDOWN))
    send(*tap(pygame.K_PAGEDOWN))
    assert host["turn"] == counts(2, 1)


def typing(words):
    """The events of a typist so fast that all arrive at once."""
    for char in words:
        key = pygame.K_RETURN if char == "\n" else ord(char.lower())
        yield from (down(key), *[text(char)] * (char != "\n"), up(key))


def seated(host):
    return list(host.daemon.controller.screen.ticked)


def test_a_table_of_names_is_typed_with_enter_between(host, send):
    host.choose("Individual", "Choose names")
    send()
    send(*typing("Amina\nmary jane\n\n\nNina 2\namina\nPam\n\nChand\nChand\n K\n"))
    assert seated(host) == ["Amina", "Mary Jane", "Nina 2", "Pam", "Chand", "Chand K"]
    send(*tap(pygame.K_1))
    assert host["selected"] == "Done"
    send(*tap(pygame.K_RETURN))
    assert (host["screen"], len(host["totals"])) == ("ready", 6)


def test_one_name_too_many_starts_no_turn(host, send):
    host.choose("Individual", "Choose names")
    send()
    names = [f"Nam {letter}" for letter in "ABCDEFGHIJKLMNOPQR"]
    send(*typing("\n".join(names) + "\n"))
    assert seated(host) == names[:15]


def test_a_name_may_follow_at_once_on_the_key_that_opens_the_list(host, send):
    send()
    letters = [(pygame.KEYDOWN, {**down(ord(char))[1], "unicode": char}) for char in "max"]
    send(down(pygame.K_SPACE), *letters, up(pygame.K_SPACE), *tap(pygame.K_RETURN))
    assert seated(host) == ["Max"]


def test_backspace_repeats_and_enter_does_not(host, send):
    host.choose("Individual", "Choose names")
    send()
    assert pygame.key.get_repeat() != (0, 0)
    send(*typing("Ashaxyz"), *[down(pygame.K_BACKSPACE)] * 3, *[down(pygame.K_RETURN)] * 2)
    assert seated(host) == ["Asha"]


def test_a_name_or_a_list_of_names_is_pasted(host, send, monkeypatch):
    def paste(words, key=pygame.K_v, mod=pygame.KMOD_LCTRL):
        monkeypatch.setattr(desktop, "clipboard_text", lambda: words)
        send(down(key, pygame.KSCAN_V, mod), up(key, pygame.KSCAN_V))

    paste("n\nn\nn")
    host.choose("Individual", "Choose names", "Add a name")
    paste("இனியா\r\n")
    paste("x" * 2001)
    paste("x", mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    assert host.daemon.controller.screen.typed == "இனியா"
    send(*tap(pygame.K_RETURN))
    paste(" Bo\r\n\r\nCy \tDev", key=ord("м"), mod=pygame.KMOD_LMETA)
    assert seated(host) == ["இனியா", "Bo", "Cy", "Dev"]


def test_letters_on_who_begin_the_first_name_and_press_no_button(host, send):
    host.choose("Individual")
    send()
    send(*typing("Nc Pm\nPam\n"))
    assert seated(host) == ["Nc Pm", "Pam"]


def test_a_latecomer_s_name_is_typed(host, send):
    host.choose("Individual")
    send()
    send(*typing("Asha\nBo\n"))
    host.choose("Done")
    host.turn(1)
    for name, labels in (("Pam", ["Add player"]), ("Nic", [])):
        host.more("Players", *labels)
        send()
        send(*typing(f"{name}\n"))
        assert host["screen"] == "add_player"
        assert "Type" not in help_lines(host.daemon.controller.state)[0]
        send(*tap(pygame.K_RETURN))
    assert (host["screen"], list(host["totals"])) == ("ready", ["Asha", "Bo", "Pam", "Nic"])


def control_z(mod=pygame.KMOD_LCTRL, key=pygame.K_z):
    return down(key, pygame.KSCAN_Z, mod), up(key, pygame.KSCAN_Z)


@pytest.mark.parametrize(
    "undo", [control_z(), control_z(pygame.KMOD_LMETA), control_z(key=ord("я"))]
)
def test_control_z_takes_back_one_thing_and_is_no_misread(host, send, undo):
    host.individual().tap("next")
    host.tap("correct", 2)
    send(*tap(pygame.K_m), *undo)
    assert host["turn"] == counts(2)
    host.cues()
    send(undo[0], *undo)  # the key repeats
    assert (host["turn"], host.cues()) == (counts(1), ["undo"])
    send(*control_z(pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT))  # Redo, in other programs
    assert host["turn"] == counts(1)


def test_control_z_is_undo_after_the_alarm_and_is_offered_only_where_it_works(host, send):
    def after_undo():
        is_offered = "+Z" in " ".join(help_lines(host.daemon.controller.state))
        send(*control_z())
        return is_offered, host["screen"], host["turn"]

    host.individual().to_review(2, 0, 1)
    host.tap("correct")
    assert after_undo() == (True, "review", counts(2, 0, 1))
    host.tap("next")
    host.more("This game")
    assert after_undo() == (False, "this_game", None)
    assert host.sees("No Undo here")
    host.tap("misread", 2)
    host.wait(1000)
    assert after_undo() == (True, "ready", None)  # it only wakes a dark panel
    assert after_undo() == (True, "review", counts(2, 0, 1))
    assert "no result" in control_s(send)


@pytest.mark.parametrize(
    "key",
    [tap(pygame.K_5), tap(pygame.K_b), tap(pygame.K_PERIOD), tap(ord("и"), pygame.KSCAN_B)],
)
def test_one_key_pauses_and_goes_on_and_does_nothing_between_turns(host, send, key):
    host.individual()
    send(*key)
    assert host["screen"] == "ready"
    host.tap("next")
    send(*tap(pygame.K_m), *key)
    assert (host["screen"], host["turn"]) == ("paused", counts(0, 0, 1))
    send(*key, then=4)
    assert (host["screen"], host["turn"]) == ("running", counts(0, 0, 1))


def test_the_pause_keys_are_letters_in_a_name(host, send):
    host.choose("Individual")
    send()
    send(*typing("b.b 5\n"))
    assert seated(host) == ["B.b 5"]


def click_on(host, words):
    """A click on some words of the panel, in a window that shows the box alone at its own size."""
    canvas = host.daemon.display_task.job.shown[1]
    x, y, width, height = dict(canvas.strings)[words]
    left, top, scale = (220, 62, 1.5) if host.rig.settings.display.is_lcd else (80, 82, 5)
    return click(int(left + (x + width / 2) * scale), int(top + (y + height / 2) * scale))


@contextlib.contextmanager
def box_alone(host):
    with window_on(host, Show.BOX) as send:
        pygame.display.set_mode(artwork.SIZE)
        yield send


@pytest.mark.parametrize("config", ["", "build: pirate-audio", "display: {rotation: 180}"])
def test_a_click_chooses_a_row_or_a_side_by_side_choice(make_host, config):
    host = make_host(config)
    with box_alone(host) as send:
        send(*click_on(host, "Team Play"))
        send(*click_on(host, "No names"))
        assert host["screen"] == "teams"
        host.tap("misread", 2)
        host.individual(2).turns(2, 1)
        host.wait(1)
        send(*click_on(host, "Finish"))
        assert host["winners"] == ["P1"]


def test_a_double_click_chooses_once_and_a_click_on_a_dark_panel_only_wakes_it(host):
    with box_alone(host) as send:
        team_play = click_on(host, "Team Play")
        host.wait(1000)
        send(*team_play)
        assert (host["panel"], host["screen"]) == ("lit", "home")
        send(*team_play, then=0.2)
        send(*team_play)
        assert host["screen"] == "who"


def test_a_click_on_the_panel_never_scores(host):
    with box_alone(host) as send:
        host.individual().tap("next")
        for y in range(90, 400, 100):
            send(*click(400, y))
        assert (host["screen"], host["turn"]) == ("running", counts())


def test_a_pasted_list_is_read_like_any_other_and_a_bad_one_is_explained(host, send, monkeypatch):
    def paste(words):
        monkeypatch.setattr(desktop, "clipboard_text", lambda: words)
        return send(down(pygame.K_v, mod=pygame.KMOD_LCTRL), up(pygame.K_v))._panes._notice

    host.choose("Individual", "Choose names")
    assert "control character" in paste("Al, \x1b[2JBo")
    paste("1. Mum and Dad\n2. Tavi, tavi, Oru and Nilo")
    assert seated(host) == ["Mum and Dad", "Tavi", "Oru", "Nilo"]


@pytest.mark.parametrize("tabs", range(3))
def test_no_view_of_the_window_tells_the_winner_before_the_drum_roll_ends(host, send, tabs):
    pygame.display.set_mode(LARGE)

    def seen_after(*scores):
        host.turns(*scores)
        send()
        host.choose("Finish game")
        pictures = []
        for seconds in (0, 3):
            send(then=seconds)
            pictures.append(seen().tobytes())
        return pictures

    host.individual(2)
    send(*tap(pygame.K_TAB) * tabs)
    first = seen_after(2, 1)
    host.choose("Play again")
    second = seen_after(1, 2)
    assert first[0] == second[0] and first[1] != second[1]


def control_s(send):
    window = send(down(pygame.K_s, mod=pygame.KMOD_LCTRL), up(pygame.K_s), then=0.1)
    return window._panes._notice


def test_control_s_saves_the_latest_result_and_says_where(host, send, tmp_path, monkeypatch):
    pygame.display.set_mode(LARGE)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "Pictures").mkdir()
    assert "no result" in control_s(send)
    host.individual(2).turns(1, 2)
    host.choose("Finish game")
    send()
    host.choose("Play again")
    host.turns(3, 1)
    host.choose("Finish game")
    game = host.daemon.controller.state.game
    host.wait(1)
    host.choose("Play again")
    notice = control_s(send)
    (file,) = tmp_path.glob("Pictures/ekbox-*.png")
    assert notice == f"Saved as {file}" and seen().getpixel((0, 899)) == artwork.LETTERING
    day = date.fromisoformat(file.name[6:16])
    assert game.winners and file.read_bytes() == result_png(game, f"{day.day} {day:%b %Y}")
    send(then=6)
    assert seen().getpixel((0, 899)) != artwork.LETTERING
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "gone")
    assert control_s(send).startswith(f"Could not save in {tmp_path / 'gone'}")
    host.tap("next")
    assert "when the turn is over" in control_s(send)


def test_control_s_in_past_games_saves_the_game_on_show(host, send, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    host.individual(2).turns(3, 1)
    host.choose("Finish game", "Play again")
    host.turns(1, 7)
    host.choose("Finish game")
    host.more("Past games")
    host.tap("correct")
    control_s(send)
    (file,) = tmp_path.glob("ekbox-*-game-1.png")
    stored = archive.stored_game(host.folder, 1)[0]
    assert stored.game.winners == ("P1",)
    assert file.read_bytes() == result_png(stored.game, export.caption(stored))


def test_no_error_in_a_scoreboard_ends_the_window(host, send, monkeypatch, caplog):
    host.individual().turn(1)
    monkeypatch.setattr(Moment, "scoreboard", lambda self: {}["P9"])
    monkeypatch.setattr(window_module, "result_png", lambda *_: {}["P9"])
    assert control_s(send) == "Could not draw the picture"
    for key in b"nc":
        send(then=1)
        assert send(*tap(key)).is_open
    assert host["turn"] == counts(1) and "KeyError" in caplog.text
    caplog.clear()


def test_another_thread_can_wake_the_sleeping_window(send):
    send()
    pygame.event.clear()
    threading.Timer(0.05, pygame.event.post, [pygame.event.Event(pygame.USEREVENT)]).start()
    began = time.monotonic()
    desktop.wait_for_event(600)
    assert pygame.event.get(pygame.USEREVENT) and time.monotonic() < began + 600


def test_a_seated_table_is_renamed_with_enter_between(host, send):
    host.individual().more("Players")
    send(*tap(pygame.K_DOWN))
    send(*typing("Amina\nMinna\nNan\n"))
    assert (host["screen"], list(host["totals"])) == ("players_menu", ["Amina", "Minna", "Nan"])


@pytest.mark.parametrize("show", Show)
def test_the_flags_choose_what_the_window_opens_on(tmp_path, monkeypatch, show):
    opened = []

    def look_once(window):
        opened.append((window._panes.show, bool(desktop.surface().get_flags() & pygame.FULLSCREEN)))
        window.close()

    monkeypatch.setattr(Window, "run", look_once)
    monkeypatch.setattr(run, "tune_interpreter", lambda: None)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    (tmp_path / "a.yaml").write_text("sound: {speaker: no}")
    flags = ["--state", tmp_path, "--config", tmp_path / "a.yaml", "--show", show, "--fullscreen"]
    assert main(["sim", *map(str, flags)]) == 0
    assert opened == [(show, True)]


def test_the_window_runs_until_it_is_closed(host):
    window = Window(host.rig, host.daemon, feed_of(host.daemon))
    pygame.display.set_mode(SMALL)
    for kind, details in (*tap(pygame.K_c), (pygame.QUIT, {})):
        pygame.event.post(pygame.event.Event(kind, details))
    window.run()
    host.wait(1)
    assert (host["selected"], pygame.display.get_init()) == ("Team Play", False)


def test_as_much_as_2000_characters_may_be_pasted(host, send, monkeypatch):
    host.choose("Individual", "Choose names")
    for length in (2001, 2000):
        monkeypatch.setattr(desktop, "clipboard_text", lambda n=length: f"N{n}\nBo".ljust(n))
        send(down(pygame.K_v, mod=pygame.KMOD_LCTRL), up(pygame.K_v))
    assert seated(host) == ["N2000", "Bo"]
