"""Reads a test group's ledger by its members' first names."""

from gb.features.money.ledger import Ledger
from gb.store.members import Members


def first_names(group):
    return {key: label.split()[0] for key, label in Members(group.chat).labels().items()}


def balances(group):
    names = first_names(group)
    return {names.get(party, "?"): paise / 100 for party, paise in Ledger(group.chat).balances().items()}
