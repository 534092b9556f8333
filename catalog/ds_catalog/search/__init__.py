"""Answers "what do I build this with?"."""
