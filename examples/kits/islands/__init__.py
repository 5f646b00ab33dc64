"""Floating islands, to be joined across a gap."""
