"""What the window shows of a review, worked out without Qt."""
