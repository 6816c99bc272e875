"""Every size that a builder may need to change, in millimetres, with where it comes from.

The tags in brackets name the sources in README.md beside this file. Nothing was measured on a
real part. After a change, run `make hardware`: it says what no longer fits.
"""


class Printer:
    bed = 180.0
    button_clearance = 0.3  # added to the diameter of a button's hole
    pocket_clearance = 0.4  # on each side of a module in its pocket
    m2_pilot = 1.7  # holes in which a screw cuts its own thread
    m3_pilot = 2.6
    m2_clearance = 2.4
    m3_clearance = 3.4
    engraving = 0.6  # three layers of 0.2
    longest_bridge = 15.0


class Case:
    width = 176.0
    depth = 138.0
    corner_radius = 8.0
    wall = 2.4
    floor = 2.4
    plate = 3.0  # lid and panel; snap-in buttons grip 2 to 4 [button]
    lid_height = 50.0
    lid_depth = 68.0
    tilt = 30.0  # of the display, in degrees from the table
    button_pitch = 42.0
    button_row = 27.0  # from the front
    standoff = 5.6  # under each board
    bezel = 1.6  # thickness of the lip in front of the glass
    window_margin = 2.0  # round the lit area


class Button:
    """Sanwa OBSF-30 or a copy. There is room for the nut of a screw-in OBSN-30 too."""

    barrel = 30.0  # [button]
    flange = 33.0  # [button]
    plunger = 24.0  # [button]
    nut = 36.0  # [button]
    tab_width = 2.8  # [button]
    height = 7.0  # above the lid; this and the rest are estimates
    barrel_depth = 18.0  # depths are from the lid's face
    switch_depth = 25.0
    terminal_depth = 41.0  # with the receptacles pushed on
    wire_bend = 5.0


class Oled:
    """The black four-pin board marked 2.42OLED-IIC. Offsets are towards its header."""

    board = (70.1, 48.1, 1.0)  # [oled-drawing]
    glass = (63.0, 40.0)  # with its metal frame [oled-case]
    glass_height = 4.3  # above the board: 4.29 in [oled-drawing], 3.1 in [oled-case]
    glass_offset = -0.4  # from the board's centre [oled-case]
    lit = (55.4, 27.8)  # [oled-drawing]
    lit_offset = 3.1  # from the glass's centre [oled-drawing]
    holes = (65.5, 43.3)  # for the drilling template only; give or take 0.4 [oled-drawing]
    header = (0.0, 22.0)  # from the board's centre; estimate
    header_pins = 4
    header_stubs = 2.1  # in front of the board [oled-case]
    ribbon_width = 12.7  # folded round the lower edge [oled-drawing]
    parts_height = 3.0  # on the back; estimate


class Pi:
    """A Pi Zero, from its corner by the card and the HDMI socket. All [nopscadlib]."""

    board = (65.0, 30.0, 1.4)
    holes = (58.0, 23.0)
    header = (32.5, 26.5)
    power_x = 54.0
    usb_x = 41.4
    hdmi_x = 12.4
    card_y = 16.7
    card_overhang = 2.5  # estimate


class PowerPlug:
    """A generous micro-USB plug. All estimates."""

    body = (11.5, 22.0, 7.5)
    gap = 2.5  # from the Pi's edge to the body
    cable = 4.5


class Jumper:
    """A female jumper on a header pin. Estimates but for the pitch."""

    pitch = 2.54
    height = 16.5  # above the board
    wire_bend = 6.0


class Piezo:
    """TDK PS1740P02E [tdk]."""

    diameter = 17.0
    height = 7.5
    pin_pitch = 10.0
    pin_length = 14.0  # with a sleeved wire on it; estimate


class Perfboard:
    board = (70.0, 30.0, 1.6)  # [nopscadlib]
    holes = (66.0, 26.0)  # [nopscadlib]


class Amplifier:
    """Adafruit 3006 or a copy, with its header at the front."""

    board = (17.8, 19.4, 1.6)  # [adafruit]
    hole_pitch = 12.7  # estimate
    hole_inset = 2.5  # from the terminal block's edge; estimate


class Speaker:
    """Adafruit 3351, standing on its long edge."""

    size = (70.0, 17.0, 30.0)  # [adafruit]


class Foot:
    """A screw-on rubber foot. Estimates."""

    diameter = 12.0
    height = 5.0
    web = 2.0  # the rubber under the screw's head
