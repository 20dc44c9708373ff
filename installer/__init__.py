"""Sets the project up in a checkout, and builds its installers."""
