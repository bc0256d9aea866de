"""The `dtree-gui` executable."""

import sys

from dtree_gui.app import main

sys.exit(main())
