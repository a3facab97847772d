"""What is in your table?"""
