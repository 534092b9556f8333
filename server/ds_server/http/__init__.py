"""Serves many clients over stateless streamable HTTP."""
