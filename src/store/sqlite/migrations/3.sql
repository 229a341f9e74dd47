-- Homework is never loaded whole, so each of its keys names a record. For other holders this is null.
ALTER TABLE keys ADD COLUMN part INTEGER;
