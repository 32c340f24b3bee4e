"""The things that lessons give to a model to work on."""
