"""How the ledger's people and entries are shown."""

from gb.features.common.context import ChatContext
from gb.features.common.formatting import shorten
from gb.quoting.rule import Quoter
from gb.store.ledger import Entry, Ledger
from gb.store.members import Members
from gb.talk.money.shares import rupees


class Wording:
    """Names for one chat's parties."""

    def __init__(self, ctx: ChatContext) -> None:
        self._chat, self._labels = ctx.chat, Members(ctx.chat).labels()
        self._quoter = Quoter(ctx.chat, ctx.services.engine.terms)

    def name(self, party: int | None) -> str:
        """Numbered within the chat, so that two who were forgotten can be told apart."""
        if party and party > 0:
            return shorten(self._labels[party], 30)
        return f"Gumnaam {Ledger(self._chat).place_of(party)}" if party else "Gumnaam"

    def entry(self, entry: Entry) -> str:
        shares, payer = Ledger(self._chat).shares(entry), self.name(entry.payer)
        total, names = rupees(sum(paise for _, paise in shares)), [self.name(party) for party, _ in shares]
        author = Members(self._chat).by_key(entry.author or 0)
        # Masked again, since a note may have made something a secret meanwhile.
        what = f" ({self._quoter.masked(entry.what)})" if entry.what and author and not author.quiet else ""
        if len(shares) == 1 and entry.kind == "debt":
            return f"#{entry.number} {names[0]} pe {payer} ke {total} udhaar{what}."
        if len(shares) == 1 and entry.kind == "transfer":
            return f"#{entry.number} {payer} ne {names[0]} ko {total} diye{what}."
        if len(shares) > 1 and len({paise for _, paise in shares}) == 1:
            split = f"{', '.join(names)}: {rupees(shares[0][1])} har ek"
        else:
            split = ", ".join(
                f"{name} {rupees(paise)}" for name, (_, paise) in zip(names, shares, strict=True)
            )
        return f"#{entry.number} {payer} ne {total} diye{what}.\nHissa: {split}."
