"""Making the Japanese edition from the English one and the catalogs. docs/translating.md describes the steps."""
