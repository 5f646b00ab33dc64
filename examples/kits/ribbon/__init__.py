"""A glowing path that twists through space."""
