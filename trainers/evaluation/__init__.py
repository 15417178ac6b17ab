"""Score reformulation systems on labelled answers, and write the tables that compare them."""
