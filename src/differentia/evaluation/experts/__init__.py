"""Experts against cases: whether their differences change a diagnosis, and whether the cases bear them out."""
