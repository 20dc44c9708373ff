"""What is known about each country."""
