"""Which columns the grid shows, in what order, and which stay in sight."""
