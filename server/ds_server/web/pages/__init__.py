"""Each page: from a visit to a template and its facts."""
