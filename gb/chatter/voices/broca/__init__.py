"""Speech with the grammar taken out."""
