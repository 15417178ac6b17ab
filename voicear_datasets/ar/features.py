"""The columns of an AR row. They are declared, because a column can be null throughout a whole site."""

from voicear_text.errors import needs_extra

with needs_extra("datasets"):
    from datasets import Features, List, Value

AR_FEATURES = Features(
    {
        "id": Value("string"),
        "site": Value("string"),
        "question_id": Value("int64"),
        "answer_id": Value("int64"),
        "question": Value("string"),
        "answer": Value("string"),
        "score": Value("int64"),
        "accepted": Value("bool"),
        "units": List(Value("string")),
        "marks": List(List(Value("string"))),
        "best": Value("int32"),
        "enough": Value("bool"),
        "summary": List(Value("int32")),
        "references": List(List(Value("int32"))),
        "clear": Value("bool"),
        "agreement": Value("float64"),
        "labelled_by": Value("string"),
        "label_set": Value("string"),
        "url": Value("string"),
        "author": Value("string"),
        "license": Value("string"),
    }
)
