"""What a host who has never seen the manual is told."""

TWINS = ["Mohammed Abdul Rahman", "Mohammed Abdul Rahim"]


def test_holds_are_given_in_words(host):
    host.individual().tap("next")
    assert host.sees("Next card") and host.sees("hold: Undo") and host.sees("Pause")
    host.run_down_to(0.5)
    host.wait(10)
    assert host.sees("hold: one fewer") and host.sees("More")
    host.more("Players", "P1", "Rename", "Spell a name")
    host.type("A")
    assert host.sees("Done")


def test_the_last_ten_seconds_are_dark_on_light(host):
    host.individual().tap("next")
    host.run_down_to(10.5)
    assert not host.rig.panel.image().getpixel((0, 30))
    host.wait(2)
    assert host.rig.panel.image().getpixel((0, 30))


def test_standings_name_teams_and_mark_who_is_yet_to_play(host):
    host.teams(2, 2, rounds=2).turn(1)
    host.tap("pass")
    assert host["text"][:7] == ["1", "1", "Team A", "0", "2", "Team B", "to play"]


def test_reader_and_checker_with_long_names_can_be_told_apart(make_host):
    host = make_host(f"names: [Asha, {', '.join(TWINS)}]").individual()
    host.more("Players", "Who is playing", "Asha", *TWINS, "Done")
    assert host.sees("Rahim reads") and host.sees("Rahman checks")


def test_quiet_mode_flashes_in_place_of_the_alarm(host):
    host.choose("Sound", "Quiet mode: off")
    host.tap("misread")
    host.individual().cues()
    host.tap("next")
    host.wait(host["remaining"] + 0.1)
    lit = host.rig.panel.image().histogram()[255]
    host.wait(0.25)
    assert lit > 4096 > host.rig.panel.image().histogram()[255]
    assert host.cues() == []
