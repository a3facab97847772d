"""Small examples worked in fractions and radicals, and in decimals where those run out."""
