"""A checkpoint's tokenizer, in the form that transformers' users expect."""

from tokenizers import Tokenizer, models
from transformers import TokenizersBackend

SPECIAL = {
    "pad_token": ("[PAD]", "<pad>"),
    "unk_token": ("[UNK]", "<unk>"),
    "cls_token": ("[CLS]", "<s>"),
    "sep_token": ("[SEP]", "</s>"),
    "mask_token": ("[MASK]", "<mask>"),
}


def for_transformers(tokenizer: Tokenizer | None) -> TokenizersBackend:
    """A copy that knows its special tokens. A model without an encoder gets an empty one, as `Trainer` needs one."""
    copy = Tokenizer.from_str(tokenizer.to_str()) if tokenizer else Tokenizer(models.BPE())
    copy.no_truncation()
    added = {token.content for token in copy.get_added_tokens_decoder().values()}
    special = {role: name for role, names in SPECIAL.items() for name in reversed(names) if name in added}
    types = ["token_type_ids"] if any(copy.encode("a", "a").type_ids) else []
    return TokenizersBackend(
        tokenizer_object=copy, model_input_names=["input_ids", *types, "attention_mask"], **special
    )
