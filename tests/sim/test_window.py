import pygame
import pytest

from ekbox.sim import artwork
from ekbox.sim.terminal import Terminal
from ekbox.sim.window import Window
from tests.host import counts


@pytest.fixture
def send(host):
    window = Window(host.rig)

    def post(*events, then=1.0):
        for kind, details in events:
            pygame.event.post(pygame.event.Event(kind, details))
        window.update()
        host.wait(then)
        window.update()
        return window

    yield post
    pygame.display.quit()


def down(key):
    return pygame.KEYDOWN, {"key": key}


def tap(key):
    return down(key), (pygame.KEYUP, {"key": key})


def test_keys_play_a_turn_even_when_press_and_release_come_together(host, send):
    for key in (
        pygame.K_SPACE,
        pygame.K_4,
        pygame.K_n,
        pygame.K_1,
        pygame.K_c,
        pygame.K_p,
        pygame.K_3,
    ):
        send(*tap(key))
    assert host["turn"] == counts(2, 1, 1)
    send(down(pygame.K_SPACE))
    assert host["screen"] == "paused"


def test_the_mouse_works_the_buttons_in_a_resized_window(host, send):
    pygame.display.set_mode((artwork.SIZE[0] // 2, artwork.SIZE[1] // 2))
    x, y = artwork.CAPS["correct"].centre
    click = {"button": pygame.BUTTON_LEFT, "pos": (x // 2, y // 2)}
    send((pygame.MOUSEBUTTONDOWN, click), (pygame.MOUSEBUTTONUP, {**click, "pos": (0, 0)}))
    assert host["selected"] == "Team Play"


def test_losing_the_focus_lets_go(host, send):
    send(down(pygame.K_c), (pygame.WINDOWFOCUSLOST, {}), then=6)
    assert not host.sees("stuck")


def test_the_window_shows_the_panel_s_pixels(host, send):
    pygame.display.set_mode(artwork.SIZE)
    send(*tap(pygame.K_n))
    left, top = (a + b + 1 for a, b in zip(artwork.GLASS[:2], artwork.PIXELS_AT, strict=True))
    surface, scale = pygame.display.get_surface(), artwork.SCALE
    seen = [
        surface.get_at((left + x * scale, top + y * scale)).b > 160
        for y in range(64)
        for x in range(128)
    ]
    assert seen == [bool(dot) for dot in host.rig.panel.image().convert("L").tobytes()]
    assert not send((pygame.QUIT, {})).is_open


def test_the_terminal_takes_taps_and_holds(host, capsys):
    terminal = Terminal(host.rig)
    for key in "nnncN":
        terminal.type(key)
        host.wait(1)
    assert (host["screen"], host["turn"]) == ("paused", counts(1))
    assert "q quit" in capsys.readouterr().out


def test_the_simulator_saves_and_resumes(ekbox, tmp_path):
    assert ekbox("sim", "--terminal", "--state", tmp_path, stdin="nn").returncode == 0
    assert '"screen": "ready"' in ekbox("play", "-", "--state", tmp_path, stdin="show").stdout
