"""The rules of tables, tournaments and disputes, how they are stored, and the audit that checks them."""
