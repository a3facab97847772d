"""What does the library do?"""
