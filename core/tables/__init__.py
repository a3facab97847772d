"""Reading the tables that people bring, and writing ones that spreadsheets open safely."""
