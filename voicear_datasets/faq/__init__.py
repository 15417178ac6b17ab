"""Users' own questions and answers: tables, Markdown and Hub datasets, as threads."""
