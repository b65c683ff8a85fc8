"""What a spreadsheet does with a table: showing its rows in another order, and changing ranges of cells."""
