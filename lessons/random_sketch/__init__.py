"""Can luck be trusted?"""
