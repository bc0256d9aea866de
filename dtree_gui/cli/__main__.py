"""`python -m dtree_gui.cli`."""

import sys

from dtree_gui.cli import main

sys.exit(main())
