"""A mine of rigged corridors and rooms."""
