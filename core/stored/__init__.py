"""What users open and keep: exercise files, saved practice, typed rows, and the part of a run to export."""
