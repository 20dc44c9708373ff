"""The main window, its commands, and the open project behind it."""
