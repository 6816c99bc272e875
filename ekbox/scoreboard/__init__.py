"""The scoreboard, which shows the game to the room on a TV or in the laptop's window.

A picture is made in four steps:

1. `derive` turns the box's state into a `Scoreboard`. That is plain data with no layout in it,
   defined in `value`, so it can be sent to another process.
2. `motion` compares each scoreboard with the one before, and says how far any animation has come.
3. `scene` lays both out on a `Sketch`, with the help of `lobby`, `turn`, `standings` and the
   other layouts. The outcome is a list of marks: rounded rectangles, polygons and lines of text.
4. `marks` paints the areas in which that list differs from the last one.

On a Pi, steps 2 to 4 run in the process `ekbox tv`, which gets its scoreboards from `receiver` and
gives its pixels to `framebuffer`.
"""
