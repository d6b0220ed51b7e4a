"""Hand-made traces: practice one cell at a time, and whole traces from a file.

A file's `sheet` has `headings` that allow several `layout`s, each of which gives `answers` made of `entries`. `sense`
picks the one that `follow` finds the fewest slips in, line by line through `judge`, and `check` sums that up.
"""
