"""Made from `ontology/` by `make generate`."""
