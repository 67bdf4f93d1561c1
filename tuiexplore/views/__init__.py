"""From rows to pages, which say what to show and know nothing of how it is drawn."""

from tuiexplore.views import tabs

__all__ = ["tabs"]
