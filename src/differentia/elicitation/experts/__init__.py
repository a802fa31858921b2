"""Several experts: where their opinions belong, what they come to together, and where they differ."""
