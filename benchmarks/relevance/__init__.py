"""How often search and resolution are right, on model-labelled examples."""
