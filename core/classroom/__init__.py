"""A class, from its list to its gradebook.

class list ─▶ roster ─▶ variants ─▶ assignment (the worksheet folder)
folder or zip ─▶ uploads ─▶ origins, papers ─▶ attribution ─▶ attempts ─▶ gradebook
"""
