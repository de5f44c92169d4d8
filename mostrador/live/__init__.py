"""A real model, if the operator has named one. Nothing here runs unless a user clicks."""
