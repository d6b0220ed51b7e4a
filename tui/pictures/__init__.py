"""What each view shows, as plain values. Nothing here knows Textual or a plotting library."""
