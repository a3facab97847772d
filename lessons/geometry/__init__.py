"""What does a matrix do to a circle?"""
