"""Can a search find a document that shares none of its words?"""
