"""Word lists, icons and the sample, shipped as `workbench.resources`."""
