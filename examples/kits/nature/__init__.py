"""Trees, bushes and rocks to scatter over terrain."""
