"""Who is watching which table, on this instance and on others."""
