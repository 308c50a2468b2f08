"""How the ledger is reached."""

from gb.core.arguments import DELETE, LIST, Arguments, InWords, number_in
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Request
from gb.features.money import balances, monthly, questions, recording, settling, spreadsheet
from gb.features.money.requests import (
    AskLedger,
    ListEntries,
    Nudge,
    Pay,
    RecordMonth,
    RecordTransfer,
    RemoveEntry,
    SendSpreadsheet,
    Settle,
    ShowBalances,
    SplitAgain,
)
from gb.values.numbers import find_amounts


def _hisaab(args: Arguments) -> Request | InWords:
    verb, rest = args.split()
    if verb in LIST:
        return ListEntries(rest)
    if verb in ("csv", "excel", "export"):
        return SendSpreadsheet()
    if verb in DELETE:
        return RemoveEntry(number_in(rest))
    if not args.text or args.named(args.text):
        return ShowBalances(who=args.person(args.text))
    return InWords(Pay if find_amounts(args.text) else ShowBalances, args.text)


FEATURE = Feature(
    handlers={
        Pay: monthly.pay_or_record_month,
        RemoveEntry: recording.remove,
        RecordTransfer: recording.record_transfer,
        SplitAgain: recording.split_again,
        ShowBalances: balances.show,
        Settle: settling.settle_up,
        Nudge: settling.nudge,
        AskLedger: questions.answer,
        SendSpreadsheet: spreadsheet.start,
        RecordMonth: monthly.record_month,
        ListEntries: balances.list_entries,
    },
    stored={Pay: recording.stored},
    previews={Pay: recording.preview},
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
    ticks=[monthly.offer_if_due],
    missed=[balances.new_debts],
    erasure_warnings=[balances.erasure_warning],
)
