"""The entry point for `python -m tuiexplore`."""

from tuiexplore.cli import main

if __name__ == "__main__":
    main()
