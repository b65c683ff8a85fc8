"""Where `python -m desktop_app` and the bundled programs start."""

from desktop_app.cli import main

main()
