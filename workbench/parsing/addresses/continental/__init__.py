"""The grammar of countries that set `address.continental`: Hauptstraße 12, 2. OG; 12 bis rue Pasteur."""
