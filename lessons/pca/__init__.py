"""Which way does a cloud of data point?"""
