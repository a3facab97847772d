"""Which line fits best?"""
