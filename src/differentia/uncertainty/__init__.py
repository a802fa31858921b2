"""How sure an answer is, given how many cases each of a model's distributions is worth."""
