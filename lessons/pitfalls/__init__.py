"""Why is my answer off?"""
