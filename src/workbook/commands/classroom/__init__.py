"""`workbook progress FILE…`: a whole class, from its progress files. They are only read."""
