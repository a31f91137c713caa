"""Screens are functions of what their viewer may know."""
