"""One comparer for each component. Each grades arrays of pairs of rows."""
