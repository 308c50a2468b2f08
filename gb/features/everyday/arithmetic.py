"""Plain arithmetic in a sentence, worked out exactly and said back with the sum as it was read.

`1.5k plus 200*3 kitna hua` becomes the terms `1500 + 200 * 3`, whose shape is `n+n*n`. A shape that is no
expression may still be a percentage (`4500 ka 18%`) or two numbers and a verb (`36000 ko 6 me split kr`).
"""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

import regex

from gb.values.numbers import find_amounts, word_value
from gb.values.people import words_for

_LONGEST, _LARGEST, _HIGHEST_POWER = 200, 10**30, 100
_SIGNS = {
    word: sign
    for sign, words in {
        "+": "+ plus jama add jod jodo total sum जमा जोड़ जोड़ो",
        "-": "- − minus ghata ghatao subtract घटा घटाओ",
        "*": "* x × times into guna multiply multiplied गुणा",
        "/": "/ ÷ divide divided by upon bhag bhaag split baant bant baanto per each log logo भाग बांट बाँट",
        "^": "^ ** power",
        "%": "% percent percentage pratishat प्रतिशत",
        "(": "(",
        ")": ")",
        "√": "√ sqrt root",
        "²": "² square squared",
        "³": "³ cube cubed",
        # Steps that are not worked out. Leaving them out would answer another question.
        "?": "half aadha adha double dugna twice triple average avg mod factorial sin cos tan interest emi",
    }.items()
    for word in words.split()
}
#: One number, word or sign: `1,50,000`, `.5`, `jod`, `**`.
_PIECE = regex.compile(r"\d+(?:,\d\d)*(?:,\d{3})+|\d*\.\d+|\d+|\*\*|[\p{L}\p{M}]+|\S")
#: The words that make a number a head count: `4 log`, `3 ways`. `4 me` is one too, but `4 me se` is not.
_PEOPLE = f"(?:{'|'.join(sorted(words_for('heads') - {'me', 'mein', 'm', 'of', 'में'}))}|of us)"
#: Where a lone word may be a number: `teen log`, `by four`. Elsewhere `do` is a verb.
_COUNTING_PLACE = regex.compile(
    rf"\b\w+(?= (?:{_PEOPLE}|me|mein|mai|में|percent|pratishat)\b)|(?<=\b(?:by|between|among|into) )\w+"
)
#: How many share a bill: `4 log`, `6 me`, `between 3`.
_SHARERS = regex.compile(
    rf"(?<![\d.,])(\d{{1,3}}) ?{_PEOPLE}\b|(?<![\d.,])(\d\d?) (?:me|mein|mai|में)\b(?! se)"
    r"|(?:split \w+|between|among) (\d{1,3})\b(?![.,]?\d| ?%)"
)
#: A number that is the price of one: `120 each`, `400 a day`.
_PRICE = regex.compile(r"\d (?:rs |rupees |rupaye )?(?:each\b|per [a-z]|a (?:day|night|week|month|head))")
#: The same beside a head count: `450 per head`, `7 log at 450`.
_PRICE_A_HEAD = regex.compile(r"\d\S* (?:each|per|har)\b|\bat\b")
#: A count with its price, which must not be added to it: `6 tickets 320 ki ek`, `50 ke 4`.
_COUNT_AND_PRICE = regex.compile(r"\b(?:ek|har|at)\b|\d k[aie] \d")
#: `kitna discount`, `kitne percent discount`
_WHAT_DISCOUNT = regex.compile(r"kitn\w+ (?:percent )?discount")
#: A sign between two numbers, which `find_amounts` would read as one date or series: `60-40`.
_TIGHT_SIGN = regex.compile(r"(?<=[\dk])([-+*/x])(?=[\d(])")
#: The `baat` of `6 me baat de`, which means `baant`. Elsewhere it means talk.
_BAANT = regex.compile(r"(\d (?:\w+ )?(?:me|mein|mai) )baa?t(?:o|na|de|do)?\b")
#: A shape that is a whole expression, perhaps with a `total` at either end: `(n-n)/n+`.
_EXPRESSION = regex.compile(r"\+?[-(]*n\)*(?:[-+*/^][-(]*n\)*)+\+?")
#: A shape that only adds: `nn+n`.
_ADDITION = regex.compile(r"\(?n(?:\+?n)+\)?")
#: Words that add a percentage, that take it off, and that say that the number already holds it.
_MORE = "+ tip gst tax service hike plus extra badh- jod-"
_LESS = "discount off chot choot chhot chhoot sale kam less minus ghat-"
_INCLUDED = "incl inclusive includ- bina without before pehle original"
#: Words that ask for a share. `bat` takes no ending, since `batao` only asks for the answer.
_SPLIT = "split- divide- bant- baant- bat baat bato baato batna baatna"
_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def _has(text: str, words: str) -> bool:
    """Whether the text has one of these words. One with a final dash, as `jod-`, may have any ending."""
    listed = words.split()
    stems = tuple(word[:-1] for word in listed if word.endswith("-"))
    return any(piece in listed or piece.startswith(stems) for piece in _PIECE.findall(text))


def _shown(number: Fraction) -> str:
    return f"{number.numerator:,}" if number.denominator == 1 else f"{float(number):,.12g}"


def _equals(number: Fraction) -> str:
    rounded = round(number, 2 if abs(number) >= 100 else 6) or number
    return f"{'=' if rounded == number else '≈'} {_shown(rounded)}"


def _count_in_digits(word: regex.Match[str]) -> str:
    """Write `gyarah` as `11`. `ek` stays, since `ek bande ka` asks for each one's share."""
    value = word_value(word[0]) if not word[0].isdecimal() else None
    return f"{float(value):g}" if value and value != 1 else word[0]


def _amounts_in_digits(text: str) -> str:
    """Write `₹1.5k` and `dedh hazar` as `1500.00`. A lone number word stays, as do digits with no scale."""
    for start, end, amount in reversed(find_amounts(text)):
        if amount.is_money and not amount.basis and word_value(text[start:end]) is None:
            text = f"{text[:start]} {amount.hundredths // 100}.{amount.hundredths % 100:02} {text[end:]}"
    return text


def _terms(text: str) -> tuple[str, list[Fraction]]:
    """Split a sum into its shape, which has `n` for each number, and the numbers."""
    text = _amounts_in_digits(_BAANT.sub(r"\1baant", _TIGHT_SIGN.sub(r" \1 ", text)))
    shape, numbers = "", []
    for piece in _PIECE.findall(text):
        if piece[-1].isdecimal():
            shape += "n"
            numbers.append(Fraction(piece.replace(",", "")))
        elif piece in _SIGNS and not (piece in ("by", "into") and ("*" in shape or "/" in shape)):
            shape += _SIGNS[piece]
        elif piece == "by" and "n" in shape and not shape.removesuffix("n").endswith(("*", "/")):
            shape += "/"
        elif piece == "into" and not shape.removesuffix("n").endswith("/"):
            shape += "*"
    return shape, numbers


def _value(node: ast.expr, numbers: list[Fraction]) -> Fraction:
    """Evaluate a parsed shape, taking each `n` from the front of `numbers`."""
    match node:
        case ast.Name(id="n"):
            return numbers.pop(0)
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, numbers)
        case ast.BinOp():
            left, right = _value(node.left, numbers), _value(node.right, numbers)
            if type(node.op) in _OPERATIONS:
                return _OPERATIONS[type(node.op)](left, right)
            small = abs(right) <= _HIGHEST_POWER and max(abs(left.numerator), left.denominator) < _LARGEST
            if isinstance(node.op, ast.Pow) and right.denominator == 1 and small:
                return left ** int(right)
    raise ValueError


def _expression(shape: str, numbers: list[Fraction]) -> str:
    result = _value(ast.parse(shape.replace("^", "**"), mode="eval").body, list(numbers))
    if max(abs(result.numerator), result.denominator) > _LARGEST:
        raise ValueError
    # A sign after an operand is spaced, and a minus before one is not.
    signs = (f" {b} " if a in "n)" and b in "+-*/^" else b for a, b in pairwise(f" {shape}"))
    spaced = "".join(signs).replace("*", "×").replace("n", "{}")
    return f"{spaced.format(*map(_shown, numbers))} {_equals(result)}"


def _direction(text: str) -> int:
    """Whether a percentage is added (1) or taken off (-1). 0 if that is not clear."""
    return 0 if _has(text, _INCLUDED) else _has(text, _MORE) - _has(text, _LESS)


def _shared_bill(text: str) -> str | None:
    """Work out a bill and then each one's share of it: `2400 pe 10% tip, 4 log`."""
    if len(found := list(_SHARERS.finditer(text))) != 1:
        return None
    people, rest = int(found[0][found[0].lastindex or 0]), _SHARERS.sub(" ", text)
    shape, numbers = _terms(rest)
    added, shape = "+" in shape, shape.replace("/", "").strip("+")
    if shape == "n" and _PRICE_A_HEAD.search(text.replace(found[0][0], "n")):
        # The price is each one's, unless a share is asked for.
        split = _has(text, f"{_SPLIT} ? kitn-") or "how much" in text
        return None if split and "total" not in text else _expression("n*n", [numbers[0], Fraction(people)])
    if shape == "n":
        return _expression("n/n", [numbers[0], Fraction(people)])
    if added and _ADDITION.fullmatch(shape):
        return _expression(f"({'+'.join('n' * len(numbers))})/n", [*numbers, Fraction(people)])
    if shape.replace("+", "") in ("nn%", "n%n") and (sign := _direction(rest)):
        rate, whole = numbers if shape.replace("+", "") == "n%n" else numbers[::-1]
        share = _expression("n/n", [whole * (100 + sign * rate) / 100, Fraction(people)])
        return f"{_percentage(shape, numbers[0], numbers[1], rest)}\n{share}"
    return None


def _percentage(shape: str, first: Fraction, second: Fraction, text: str) -> str:
    if not any(a[-1].isdecimal() and _SIGNS.get(b) == "%" for a, b in pairwise(_PIECE.findall(text))):
        part, whole = (first, second) if "of" in text.split() else sorted((first, second))
        return f"{_shown(whole)} mein se {_shown(part)} {_equals(100 * part / whole)}%"
    rate, whole = (first, second) if shape.index("%") < shape.rindex("n") else (second, first)
    part = whole * rate / 100
    if sign := _direction(text):
        change = f"{'+' if sign > 0 else '-'} {_shown(rate)}% ({_shown(round(part, 2))})"
        return f"{_shown(whole)} {change} {_equals(whole + sign * part)}"
    more, less = (_equals(whole + sign * part).removeprefix("= ") for sign in (1, -1))
    return f"{_shown(whole)} ka {_shown(rate)}% {_equals(part)} (jod ke {more}, ghata ke {less})"


def _solve(text: str) -> str | None:
    text = _COUNTING_PLACE.sub(_count_in_digits, text.lower())
    if bill := _shared_bill(text):
        return bill
    shape, numbers = _terms(text)
    signs = set(shape) - {"n"}
    if len(numbers) == 1 and "√" in signs and signs <= {"√", "²"}:
        return f"√{_shown(numbers[0])} {_equals(Fraction(float(numbers[0]) ** 0.5))}"
    if len(numbers) == 1 and signs in ({"²"}, {"³"}):
        return _expression("n^n", [numbers[0], Fraction(2 if "²" in signs else 3)])
    if shape.count("?") == len(numbers) == 1 and signs == {"?"} and _has(text, "half adha aadha"):
        return _expression("n/n", [numbers[0], Fraction(2)])
    if len(numbers) == 2 and signs <= {"%"} and "%" not in text and _WHAT_DISCOUNT.search(text):
        price, paid = sorted(numbers, reverse=True)
        return f"{_expression('n-n', [price, paid])}, yani {_shown(round(100 * (price - paid) / price, 1))}%"
    if len(numbers) < 2 or "?" in signs:
        return None
    if _PRICE.search(text) and not _has(text, _SPLIT):
        return _expression("n*n", numbers) if len(numbers) == 2 and signs <= {"/", "+", "*"} else None
    if "%" in signs:
        plain = len(numbers) == 2 and shape.count("%") == 1
        return _percentage(shape, numbers[0], numbers[1], text) if plain else None
    if _EXPRESSION.fullmatch(shape):
        return _expression(shape.strip("+"), numbers)
    if signs in ({"+"}, {"*"}) and not _COUNT_AND_PRICE.search(text):
        return _expression(signs.pop().join("n" * len(numbers)), numbers)
    if len(numbers) == 2 and signs in ({"/"}, {"/", "+"}):
        # A bill is larger than the number who share it.
        by_order = _has(text, "divide- bhag- bhaag- भाग-")
        return _expression("n/n", numbers if by_order else sorted(numbers, reverse=True))
    takes_away = " me se " in text or " mein se " in text
    if len(numbers) == 2 and (signs == {"-"} or (takes_away and not signs)):
        return _expression("n-n", numbers[::-1] if "from" in text.split() else numbers)
    return None


def solve(text: str) -> str | None:
    """Return the sum with its answer; None unless every number fits into it. Raises ZeroDivisionError."""
    try:
        return _solve(text) if len(text) <= _LONGEST else None
    except (SyntaxError, ValueError, OverflowError):
        return None
