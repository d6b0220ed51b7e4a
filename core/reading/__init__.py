"""From a file to a dataset, through each stage once.

`source` picks the reader (`delimited`, `workbook`, `literals` or `notations`) that makes the bytes a `grid` of cells.
`table` finds the named columns in that, and `selection` makes some of those the dataset.
"""
