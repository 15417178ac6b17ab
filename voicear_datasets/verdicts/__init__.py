"""A listener's verdicts on spoken replies: the files that hold them, and the sheets on which they are given."""
