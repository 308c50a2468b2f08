"""Sends the ledger as a CSV file: a row for each entry, and a column for each member."""

import csv
import io
from collections import Counter

from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.requests import Refusal
from gb.features.money.ledger import Ledger
from gb.features.money.requests import SendSpreadsheet
from gb.features.money.wording import EMPTY, circle_name, name_of, purpose
from gb.messages import File, Reply

JOB = "ledger spreadsheet"
_HEADINGS = ("Entry", "Date", "Kind", "For", "Circle", "Amount", "Paid by")


def _text(cell: str) -> str:
    """Put an apostrophe before a cell that starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell


def _number(paise: int) -> str:
    return f"{paise / 100:.2f}"


def start(ctx: RequestContext, request: SendSpreadsheet) -> list[Reply]:
    if not Ledger(ctx.chat).last_number():
        raise Refusal(EMPTY, repeats_members=False)
    return ctx.later(JOB)


def write(job: JobContext) -> Finish:
    view, ledger = ChatContext(services=job.services, chat=job.chat, now=0), Ledger(job.chat)
    erased = job.chat.erased
    entries = [entry for entry in reversed(ledger.entries()) if entry.kind != "monthly"]
    parts = [ledger.totals([entry]) for entry in entries]
    parties = list(dict.fromkeys(party for paid, borne in parts for party in (*paid, *borne)))
    names, balances = {party: name_of(view, party) for party in parties}, Counter[int]()
    sheet = io.StringIO()
    rows = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    rows.writerow([*_HEADINGS, *map(_text, names.values())])
    for entry, (paid, borne) in zip(entries, parts, strict=True):
        changes = {party: paid[party] - borne[party] for party in parties}
        balances.update(changes)
        row = [entry.number, job.chat.local(entry.time).date(), entry.kind]
        row += [_text(purpose(view, entry)), _text(circle_name(view, entry.circle)), _number(paid.total())]
        row += [_text(", ".join(names[party] for party in paid)), *map(_number, changes.values())]
        rows.writerow(row)
    rows.writerow(["", "", "balance", "", "", "", "", *(_number(balances[party]) for party in parties)])

    def finish(ctx: ChatContext) -> list[Reply]:
        if ctx.chat.erased != erased:
            return ctx.later(JOB)
        # Excel reads UTF-8 only after a byte-order mark.
        file = File(f"hisaab-{ctx.chat.local(ctx.now):%Y-%m-%d}.csv", sheet.getvalue().encode("utf-8-sig"))
        return ctx.say("💸 Poora hisaab. Naam ke neeche plus matlab lene hain, minus matlab dene.", file=file)

    return finish
