"""Source text to facts. No model, store or network."""
