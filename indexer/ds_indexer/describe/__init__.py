"""Says what each component is for, in the words of someone who needs it."""
