"""A mixed quiz, the glossary and the references."""
