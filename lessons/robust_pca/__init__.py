"""What stays, and what moves?"""
