"""The program behind install.sh, and the card's services. It needs a library only to read YAML.

During an upgrade, the old version's units briefly run this version's code. The modules that units
name (`at_start`, `backups` and `report`) must therefore keep their names.
"""

from pathlib import Path

FIRMWARE = Path(__file__).resolve().parents[1]
CHECKOUT = FIRMWARE.parent
