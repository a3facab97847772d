"""Charts as plain descriptions, which the browser and matplotlib both draw."""
