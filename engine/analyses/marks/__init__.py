"""The marks that count, gains, and each question and concept."""
