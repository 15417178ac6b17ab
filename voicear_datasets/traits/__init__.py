"""What a listener would notice of each unit: the sheets on which that is labelled, and the labels that ship."""
