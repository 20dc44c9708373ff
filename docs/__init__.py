"""The manual, installed as workbench.manual so that the Help menu can show it."""
