"""The planning level: a rubric, and a Tree-LSTM that learns from ratings."""
