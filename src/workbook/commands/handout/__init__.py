"""`workbook handout`: the stored notebooks as a handout, answers, slides and notes, in offline HTML and PDF."""
