"""What helps the operator to judge: the queue, the spot check, and the Why, Scores and Find panes."""
