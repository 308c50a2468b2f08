"""Declares the ledger's command, handlers and jobs."""

from gb.core.arguments import DELETE, LIST, Arguments, InWords, number_in
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Request
from gb.features.money import balances, monthly, questions, recording, requests, settling, spreadsheet
from gb.values.numbers import find_amounts


def _hisaab(args: Arguments) -> Request | InWords:
    verb, rest = args.split()
    if verb in LIST:
        return requests.ListEntries(rest)
    if verb in ("csv", "excel", "export"):
        return requests.SendSpreadsheet()
    if verb in DELETE:
        return requests.RemoveEntry(number_in(rest))
    if not args.text or args.named(args.text):
        return requests.ShowBalances(who=args.person(args.text))
    return InWords(requests.Pay if find_amounts(args.text) else requests.ShowBalances, args.text)


FEATURE = Feature(
    handlers={
        requests.Pay: monthly.pay_or_record_month,
        requests.RemoveEntry: recording.remove,
        requests.RecordTransfer: recording.record_transfer,
        requests.SplitAgain: recording.split_again,
        requests.ShowBalances: balances.show,
        requests.Settle: settling.settle_up,
        requests.Nudge: settling.nudge,
        requests.AskLedger: questions.answer,
        requests.SendSpreadsheet: spreadsheet.start,
        requests.RecordMonth: monthly.record_month,
        requests.ListEntries: balances.list_entries,
    },
    stored={requests.Pay: recording.stored},
    previews={requests.Pay: recording.preview},
    commands=[
        Command(
            ("hisaab",),
            _hisaab,
            "[kharcha]",
            "kisko kitna dena hai",
            "/hisaab maine 900 diye, Ravi ke saath\n/hisaab Ravi\n/hisaab list\n/hisaab del 3\n/hisaab csv",
        )
    ],
    jobs={spreadsheet.JOB: JobKind(spreadsheet.write, "quick")},
    ticks=[lambda ctx: ctx.daily(monthly.offer_bills)],
    missed=[balances.new_debts],
    erasure_warnings=[balances.erasure_warning],
)
