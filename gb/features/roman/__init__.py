"""/roman: Devanagari and other Indian scripts, as people would type them."""
