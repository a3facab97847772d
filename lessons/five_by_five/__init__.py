"""How can four samples of a matrix give its SVD?"""
