import sys

from ekbox.cli import main

sys.exit(main())
