"""Can you fill in what you never saw?"""
