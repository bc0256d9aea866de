"""The `dtree` executable."""

import sys

from dtree_gui.cli import main

sys.exit(main())
