"""The block store beneath the engine and the grid. Blocks are held as they are until memory runs short."""
