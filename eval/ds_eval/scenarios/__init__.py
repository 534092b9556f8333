"""Does a model choose the right tool, with the right arguments, for what a user asks?"""
