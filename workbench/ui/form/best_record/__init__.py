"""The Best Record tab: which row of a group is kept, and where its values come from."""
