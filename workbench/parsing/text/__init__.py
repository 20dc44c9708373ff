"""What every parser does to text first: folding, cleaning, tokens, sounds and word lists."""
