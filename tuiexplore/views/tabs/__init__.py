"""The views, each in a file or folder of its own, which registers itself."""

from tuiexplore.core.specs.components import import_all

import_all(__name__)
