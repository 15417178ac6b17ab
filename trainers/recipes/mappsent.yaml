# MappSent (Hazem et al. 2018). A mapping serves one task, so give --corpora qa for answers.
trainer: retriever
system: mappsent
corpora: [qq]
