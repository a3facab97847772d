"""Can anything beat the truncated SVD?"""
