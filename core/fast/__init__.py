"""The same answers as the plain rule gives, sooner. Nothing here is needed to understand it."""
