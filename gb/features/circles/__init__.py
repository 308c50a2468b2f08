"""Named sets of people: `flat wale matlab main, Ravi aur Kabir`."""
