"""Finding and loading CANN."""
