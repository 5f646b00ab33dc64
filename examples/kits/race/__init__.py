"""Static straights of a race track, for a recipe to rig."""
