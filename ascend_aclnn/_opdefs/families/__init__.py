"""One module per family of operators, imported when one of its operators is first used."""
