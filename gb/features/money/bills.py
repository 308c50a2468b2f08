"""Works out from a `Pay` request who paid what and who bears what, or asks for the part that is unclear."""

from collections import Counter
from dataclasses import replace
from math import prod
from typing import NamedTuple

from gb.core.context import RequestContext
from gb.core.requests import Missing, Refusal
from gb.features.money.requests import Pay
from gb.features.money.shares import Term, divide
from gb.store.circles import Circle
from gb.store.members import Members
from gb.values.numbers import Amount, rupees
from gb.values.people import People

MAX_PAISE = 100 * 10**8
#: With more members than this, not all of them were at the dinner.
LARGE_GROUP = 12
#: The weight of an equal share. `double` is read as 200 hundredths.
EQUAL = 100
#: The weight of a whole bill. Every usual fraction and percentage of it is a whole number.
_WHOLE = 2520 * 1000
#: A share up to this is a number of things, and not of rupees.
_LARGEST_COUNT = 12
_WHO_PAID_WHAT = (
    "Kisne kitne diye, samjha nahi, toh kuch nahi likha. "
    "Aise bolo: maine 600 diye aur Ravi ne 400, sab mein baant"
)
_WHOSE_SHARE = (
    "Kiska kitna hissa, samjha nahi, toh kuch nahi likha. Aise bolo: maine 900 diye, Ravi ke 500, Neha ke 400"
)


class Bill(NamedTuple):
    """What each member paid, and the terms on which each shares it. `apportion` makes shares of those."""

    paid: dict[int, int]
    terms: dict[int, Term]


#: Each stated share, with the keys of the members who hold it together.
_Holdings = list[tuple[list[int], Amount]]


def _part_of(whole: int, amount: Amount | None) -> int:
    """An amount in paise, given the whole that a percentage or a fraction is of."""
    if not amount:
        return 0
    return amount.hundredths if amount.part is None else round(whole * amount.part)


def work_out(ctx: RequestContext, pay: Pay, circle: Circle | None) -> Bill:
    """Turn a request into a bill. A `circle` stands for "everyone", and for sharers who are not named."""
    if circle and pay.kind not in ("transfer", "debt"):
        unsaid = not (pay.sharers.named or pay.companions or pay.holders)
        if pay.sharers.everyone or unsaid:
            own = People(circle.members, without=pay.sharers.without, count=pay.sharers.count)
            pay = replace(pay, sharers=own.joined(People(pay.sharers.named)))
    return _Reckoner(ctx, _with_units(pay)).bill()


def _with_units(pay: Pay) -> Pay:
    """Say what bare numbers among the shares are: percentages, like their neighbours, or counts."""
    bare = [share.hundredths for share in pay.shares if not share.unit]
    percents = [share.hundredths for share in pay.shares if share.unit == "%"]
    if bare and percents and sum(bare + percents) == 100 * 100:
        return replace(pay, shares=tuple(replace(share, unit="%") for share in pay.shares))
    if len(bare) == len(pay.shares) > 1 and max(bare) <= 100 * _LARGEST_COUNT:
        # `main 2 raat, Meera 3` splits a total, and `90 each, Kabir 3, Meera 1` also makes one.
        counted = (sum(bare) // 100,) if any(amount.basis == "each" for amount in pay.amounts) else ()
        weights = tuple(Amount(count, "x") for count in bare)
        return replace(pay, shares=weights, quantities=pay.quantities or counted)
    prices = [amount.hundredths for amount in (*pay.amounts, pay.total) if amount and amount.is_money]
    if len(bare) == len(pay.shares) == 1 and bare[0] <= min(100 * _LARGEST_COUNT, sum(prices) // 100):
        # Nobody's share of 10,000 is ₹2, so `Kabir ke 2` counts him twice.
        return replace(pay, shares=(Amount(bare[0], "x"),))
    return pay


class _Reckoner:
    """Works out one request's bill, starting at `bill`. A transfer or a debt is called direct."""

    def __init__(self, ctx: RequestContext, pay: Pay) -> None:
        self._ctx, self._pay = ctx, pay
        self._is_direct = pay.kind in ("transfer", "debt")

    def _keys(self, people: People) -> list[int]:
        return [member.key for member in self._ctx.members(people)]

    def _is_small_group(self) -> bool:
        return 1 < len(Members(self._ctx.chat).everyone(self._ctx.now)) <= LARGE_GROUP

    def _ask_amount(self, question: str = "Kul kitne rupaye hue?") -> Missing:
        keep = replace(self._pay, amounts=(), total=None, quantities=(), discount=None)
        return Missing("amounts", question, keep=keep)

    def bill(self) -> Bill:
        pay = self._pay
        for amount in filter(None, (*pay.amounts, pay.total, pay.fee, *pay.shares)):
            if amount.unit not in ("", "₹", "%", "x", "/"):
                if amount in (*pay.shares, pay.fee):
                    raise Refusal(
                        "Main sirf rupaye likhta hoon, toh kuch nahi likha. Hisse rupaye mein batao."
                    )
                raise self._ask_amount(f"{amount.hundredths / 100:,g} {amount.unit} rupaye mein kitne hue?")
        if not (pay.amounts or pay.total or (pay.shares and all(share.is_money for share in pay.shares))):
            raise self._ask_amount("Kul kitne rupaye likhun?")
        payers = self._payers()
        if pay.kind != "expense" and len(pay.amounts) > sum(map(len, payers)):
            raise self._ask_amount("Inmein se kitne rupaye likhun?")
        everyone = [key for group in payers for key in group]
        holdings = self._holdings()
        pool = self._pool(everyone, holdings)
        if len(everyone) == 1 and (for_the_rest := self._share_of_the_rest(holdings, pool)):
            holdings.append(for_the_rest)
            self._pay = replace(pay, amounts=tuple(a for a in pay.amounts if a != for_the_rest[1]))
        paid = self._paid(payers, holdings, heads=len(pool) or len(holdings))
        if not 0 < sum(paid.values()) <= MAX_PAISE or min(paid.values()) <= 0:
            raise Refusal(f"Rakam ₹0 se zyada, aur {rupees(MAX_PAISE)} tak honi chahiye.")
        terms = self._terms(sum(paid.values()), everyone, holdings, pool)
        # The payer comes first, and so bears any odd paise.
        return Bill(paid, dict(sorted(terms.items(), key=lambda pair: pair[0] not in paid)))

    def _payers(self) -> list[list[int]]:
        pay, speaker = self._pay, self._ctx.member.key
        is_vague = any(people.everyone for people in pay.payers) and not any(a.basis for a in pay.amounts)
        if is_vague or not (pay.payers or pay.paid or pay.companions or pay.kind in ("debt", "refund")):
            raise Missing("payers", "Paise kisne diye?", ["Maine diye"], keep=replace(pay, payers=()))
        groups = [self._keys(people) for people in pay.payers] or [[speaker]]
        if self._is_direct:
            # In `sabne mujhe 200 200 diye`, the receiver is not among those who paid.
            groups = [[k for k in group if len(group) == 1 or k not in pay.sharers.named] for group in groups]
        if not all(groups):
            raise Refusal(_WHO_PAID_WHAT)
        return groups

    def _holdings(self) -> _Holdings:
        pay = self._pay
        groups = [self._keys(people) for people in pay.holders]
        if not groups and pay.shares and (pay.sharers.named or pay.companions):
            with_speaker = pay.companions.joined(People((self._ctx.member.key,)))
            keys = self._keys(pay.sharers if pay.sharers.named else with_speaker)
            groups = [keys] if len(keys) == len(pay.shares) else []
        if len(pay.shares) == 1 and pay.shares[0].basis == "each":
            groups = [[key for group in groups for key in group]]
        elif len(groups) < len(pay.shares):
            groups = [[key] for group in groups for key in group]
        if len(groups) != len(pay.shares) or not all(groups):
            raise Refusal(_WHOSE_SHARE)
        return list(zip(groups, pay.shares, strict=True))

    def _pool(self, payers: list[int], holdings: _Holdings) -> list[int]:
        """The keys of the members who share equally. Empty if the request names none."""
        pay, speaker = self._pay, self._ctx.member.key
        people = pay.sharers.joined(pay.companions)
        if pay.companions.named:
            # In `Ravi paid, with Neha`, it is Ravi who was with her.
            people = people.joined(People(tuple(payers)))
        if self._is_direct and not people and not holdings and speaker not in payers:
            return [speaker]
        has_extra = len(holdings) == 1 and (holdings[0][1].basis == "extra" or holdings[0][1].unit == "x")
        is_for_all = not holdings and (pay.split or pay.kind in ("refund", "monthly"))
        implies_everyone = people.without or people.count or has_extra or is_for_all
        if implies_everyone and not people.named and not self._is_direct:
            people = replace(people, everyone=True)
        keys = self._keys(people)
        if people.count and (people.without or holdings) and not self._is_direct:
            # `hum teeno` are whoever is left.
            holders = [key for group, share in holdings if share.basis != "extra" for key in group]
            left = self._keys(People(everyone=True, without=(*people.without, *holders)))
            if len(left) == people.count:
                return left
        if people.count == len(keys) + 1 or (people.everyone and not self._is_direct):
            keys += [key for key in payers if key not in keys and key not in people.without]
        if self._is_direct:
            keys = [key for key in keys if key not in payers]
        if (people.everyone and not self._is_small_group()) or people.count not in (0, len(keys)):
            keep = replace(pay, sharers=People(without=people.without), companions=People(), split=False)
            raise Missing("sharers", "Kin logon mein baantun? Sabke naam batao.", keep=keep)
        return keys

    def _share_of_the_rest(self, holdings: _Holdings, pool: list[int]) -> tuple[list[int], Amount] | None:
        """Read a price a head beside stated shares as one more share: `Ravi ka 3000, baaki 2000 each`."""
        pay = self._pay
        a_head = [amount for amount in pay.amounts if amount.basis == "each" and amount.is_money]
        are_in_rupees = holdings and all(share.is_money and share.basis != "extra" for _, share in holdings)
        rest = [key for key in pool if all(key not in group for group, _ in holdings)]
        fits = are_in_rupees and rest and len(a_head) == 1 and not pay.quantities
        return (rest, a_head[0]) if fits else None

    def _cost(self, heads: int) -> int:
        """Add up one payer's amounts, before any discount: prices by their quantity, percentages on top."""
        pay, cost = self._pay, 0
        quantities = list(pay.quantities)
        prices = [amount.hundredths for amount in pay.amounts if amount.is_money]
        if not pay.total and len(prices) > max(1, len(pay.what.split())) and any(p % 1000 for p in prices):
            # With more prices than things, one that is not round is probably no price.
            raise self._ask_amount()
        if len(quantities) > 1 == len(pay.amounts):
            # Two rooms for three nights.
            quantities = [prod(quantities)]
        if sum(amount.basis == "each" for amount in pay.amounts) not in (0, len(quantities) or 1):
            raise self._ask_amount()
        is_a_head = not quantities and any(amount.basis == "each" for amount in pay.amounts)
        if is_a_head and len(prices) == 2 and max(prices) == heads * min(prices):
            # `hotel 8000, 2000 each` may be two things, but more likely gives one sum twice.
            raise self._ask_amount()
        for amount in pay.amounts:
            if amount.unit == "x" or (amount.basis == "each" and not quantities and not heads):
                raise self._ask_people() if amount.is_money else self._ask_amount()
            times = (quantities.pop(0) if quantities else heads) if amount.basis == "each" else 1
            cost += _part_of(cost, amount) * times
        return cost

    def _paid(self, payers: list[list[int]], holdings: _Holdings, heads: int) -> dict[int, int]:
        """What each payer paid. `heads` is the number of people by which a price for each is multiplied."""
        pay, everyone = self._pay, [key for group in payers for key in group]
        stated = pay.total.hundredths if pay.total else None
        if len(set(everyone)) == 1:
            fixed = sum(s.hundredths * (len(group) if s.basis == "each" else 1) for group, s in holdings)
            full = self._cost(heads) if pay.amounts else stated or fixed + _part_of(fixed, pay.fee)
            cost = full - _part_of(full, pay.discount)
            if pay.amounts and stated not in (None, cost, full):
                raise self._ask_amount(
                    f"Jod ke {rupees(cost)} hue, par kul {rupees(stated or 0)} bola. Kitna likhun?"
                )
            return {everyone[0]: cost}
        amounts = list(pay.amounts)
        if len(amounts) == 1 and amounts[0].basis == "each":
            payers = [everyone]
        elif len(amounts) > len(payers):
            payers = [[key] for key in everyone]
        if not all(amount.is_money for amount in amounts) or pay.quantities or pay.discount:
            raise Refusal(_WHO_PAID_WHAT)
        paid: Counter[int] = Counter()
        for group, amount in zip(payers, amounts, strict=False):
            if len(group) > 1 and amount.basis != "each":
                raise Refusal(_WHO_PAID_WHAT)
            paid.update(dict.fromkeys(group, amount.hundredths))
        if stated and len(amounts) == len(payers) - 1:
            paid.update(divide(stated - paid.total(), dict.fromkeys(payers[-1], 1)))
        elif len(amounts) != len(payers) or stated not in (None, paid.total()):
            raise Refusal(_WHO_PAID_WHAT)
        return dict(paid)

    def _ask_people(self, paise: int = 0) -> Missing:
        amount = f"{'Baaki ' * bool(self._pay.holders)}{rupees(paise)} " if paise else "Paise "
        if self._is_direct:
            return Missing("sharers", f"{amount}kisko diye?", keep=replace(self._pay, sharers=People()))
        choices = ["Sab mein baanto"] if self._is_small_group() else []
        return Missing("sharers", f"{amount}kin logon mein baantun?", choices)

    def _terms(self, total: int, payers: list[int], holdings: _Holdings, pool: list[int]) -> dict[int, Term]:
        """Give the holders their stated shares, and split what is left equally."""
        pay = self._pay
        fixed: Counter[int] = Counter()
        weights: dict[int, int] = {}
        parts = [share.part * (len(group) if share.basis else 1) for group, share in holdings if share.part]
        # Percentages that make up the whole are kept as weights, so that a changed total keeps them.
        all_in_parts = len(parts) == len(holdings) and 0.99 <= sum(parts) <= 1
        for group, share in holdings:
            if share.unit == "x":
                weights |= dict.fromkeys(group, share.hundredths)
            elif all_in_parts:
                weight = round((share.part or 0) * _WHOLE)
                weights |= dict.fromkeys(group, weight if share.basis == "each" else weight // len(group))
            elif share.basis == "each":
                fixed.update(dict.fromkeys(group, _part_of(total, share)))
            else:
                fixed.update(divide(_part_of(total, share), dict.fromkeys(group, 1)))
        settled = {key for group, share in holdings if share.basis != "extra" for key in group}
        on_top = [key for group, share in holdings if share.basis == "extra" for key in group]
        equals = dict.fromkeys(pool + on_top) if pool and not all_in_parts else {}
        rest = [key for key in equals if key not in settled]
        if pay.discount and fixed.total() > total and not rest:
            return {key: Term(0, paise) for key, paise in fixed.items()}
        own = [key for key in payers if key not in settled and not self._is_direct]
        if pay.fee and holdings:
            fee = _part_of(fixed.total(), pay.fee)
            bearers = pool or [*fixed, *own * (fixed.total() + fee < total)]
            fixed.update(divide(fee, dict.fromkeys(bearers, 1)))
            rest = own or rest
        if (left := total - fixed.total()) < 0:
            raise Refusal(
                f"Hisse jod ke {rupees(fixed.total())} hue, par kul {rupees(total)} hai. Kuch nahi likha."
            )
        if left and not rest and not weights:
            # What is left is for all whom the sentence names, or else the payer's own.
            rest = pool or (own if holdings and len(payers) == 1 else [])
            if not rest:
                raise self._ask_people(left)
        if self._is_direct and len(rest) > 1 and not any(amount.basis == "each" for amount in pay.amounts):
            raise Refusal(_WHOSE_SHARE)
        weights = dict.fromkeys(rest * bool(left), EQUAL) | weights
        if not holdings and list(weights) == payers[:1] and len(payers) == 1:
            raise self._ask_people(total)
        return {key: Term(fixed[key], weights.get(key, 0)) for key in dict.fromkeys([*fixed, *weights])}
