"""Widgets that are handed a value and draw it."""
