"""Where does signal end and noise begin?"""
