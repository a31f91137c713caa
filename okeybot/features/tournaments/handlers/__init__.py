"""The answers to a tournament's command, buttons and menus."""
