"""Props in the style of the mine."""
