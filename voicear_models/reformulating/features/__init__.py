"""The six groups of named features of Filice et al. 2020, section 3.2."""
