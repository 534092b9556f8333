"""Config, sources, descriptions, embeddings, the store and the pipeline that joins them."""
