"""Tables 2 and 3 of Filice, Cohen and Carmel (2020), as printed there. A star is their p < 0.05 against Lead."""

PUBLISHED = {
    "caveat": "Its 2,110 crowd-labelled answers were not found in public, so these figures come from other data and "
    "cannot be reproduced: compare each system's margin over Lead, not the figures themselves. Its Success behaves "
    "like ours, not like an exact match, and its multi-sentence ROUGE behaves like recall.",
    "single": {
        "source": "As published: Filice, Cohen and Carmel 2020, table 2",
        "columns": ["P@1", "NDCG@3", "NDCG@5", "ROUGE-1", "ROUGE-2", "ROUGE-L"],
        "rows": {
            "Lead": "0.6921 0.8027 0.8275 0.734 0.684 0.729",
            "Jaccard": "0.3632 0.5638 0.6386 0.462 0.38 0.447",
            "TextRank": "0.2447 0.3924 0.4828 0.34 0.26 0.322",
            "BERT": "0.5092 0.6826 0.7319 0.606 0.539 0.596",
            "LambdaMART": "0.6816 0.8017 0.8352 0.725 0.674 0.719",
            "MLP": "0.6921 0.8051 0.8334 0.734 0.684 0.729",
            "BERT+": "0.6895 0.8238* 0.8480* 0.735 0.683 0.728",
            "SeqBERT": "0.7000 0.8323* 0.8523* 0.743 0.692 0.736",
            "SeqFeats": "0.6947 0.8121 0.8394* 0.737 0.687 0.731",
            "SeqBERT+": "0.7079 0.8336* 0.8591* 0.751 0.7 0.745",
        },
    },
    "multi": {
        "source": "As published: Filice, Cohen and Carmel 2020, table 3",
        "columns": ["Success", "Precision", "Recall", "F1", "Accuracy", "ROUGE-1", "ROUGE-2", "ROUGE-L"],
        "rows": {
            "Lead": "0.709 0.432 0.779 0.515 0.713 0.811 0.766 0.805",
            "Jaccard": "0.493 0.347 0.583 0.398 0.684 0.67 0.586 0.657",
            "TextRank": "0.242 0.259 0.313 0.258 0.672 0.478 0.348 0.454",
            "BERT": "0.604 0.423 0.7 0.488 0.729 0.752 0.688 0.742",
            "LambdaMART": "0.694 0.461* 0.775 0.536* 0.744* 0.812 0.766 0.805",
            "MLP": "0.701 0.439 0.777 0.519 0.721* 0.81 0.766 0.804",
            "BERT+": "0.694 0.468* 0.792 0.544* 0.742* 0.824 0.781 0.819",
            "SeqBERT": "0.713 0.468* 0.772 0.538* 0.744* 0.808 0.762 0.803",
            "SeqFeats": "0.711 0.465* 0.79 0.54* 0.737* 0.826 0.784 0.82",
            "SeqBERT+": "0.72 0.468* 0.791 0.543* 0.742* 0.824 0.78 0.818",
            "Upper bound": "0.898 0.578 0.954 0.661 0.8 0.958 0.941 0.958",
        },
    },
}
