"""Starts Craft from a checkout: `python main.py`."""

from app.cli import main

if __name__ == "__main__":
    main()
