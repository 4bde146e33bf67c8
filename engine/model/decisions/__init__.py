"""What a teacher can decide. Each decision is a record that lies over the uploads, and never changes one."""
