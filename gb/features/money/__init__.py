"""The ledger of shared expenses."""
