"""An estimate of how many tokens a text takes, since the model's own tokenizer is not at hand."""

import re

# Tokenizers spend most on digits, capitals and punctuation, which is what ids are made of.
_PIECE = re.compile(r" ?(?:[A-Z]?[a-z]{1,4}|[A-Z]{1,2})|.", re.DOTALL)


def estimate_tokens(text: str) -> int:
    return len(_PIECE.findall(text)) + len(text.encode()) - len(text)
