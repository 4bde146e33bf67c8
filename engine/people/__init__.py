"""Which names, ids and emails are one student."""
