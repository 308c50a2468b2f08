"""/report: every statistic, sent as one HTML file."""

from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import HOW_TO_IMPORT
from gb.core.requests import Refusal
from gb.features.stats.requests import SendReport
from gb.messages import GB, Bold, File, Reply
from gb.reports import page
from gb.statistics.periods import Period
from gb.statistics.report import contents
from gb.statistics.scope import count_stored
from gb.store.chats import Chat
from gb.store.jobs import Jobs
from gb.store.members import Members

GAP_MINUTES = 10
# Hundreds of cards take far longer than one picture.
_TIMEOUT = 600.0
USAGE = "/report 30d, /report 2025"


def request_report(ctx: RequestContext, request: SendReport) -> list[Reply]:
    period = ctx.dates(request.period, f"Kab ki report? Aise: {USAGE}, ya sirf /report")
    if any(job.chat == ctx.chat.key and job.name == "report" for job in Jobs(ctx.chat.db).waiting()):
        raise Refusal("Ek report ban rahi hai, bas aati hi hogi.", repeats_members=False)
    # The wait is the chat's, so it is kept under GB's name.
    members = Members(ctx.chat)
    if members.cooling(members.meet(GB, rename=False), "report", int(ctx.now), GAP_MINUTES * 60):
        raise Refusal(
            f"Report abhi toh bheji thi, upar dekho. {GAP_MINUTES} minute mein ek hi. Tab tak /stats hai.",
            repeats_members=False,
        )
    return ctx.later("report", period=period, now=ctx.now)


def _withdrawals(chat: Chat) -> object:
    """A value that changes whenever a message is erased, or a member opts out of being quoted."""
    members = Members(chat).all()
    return chat.erased, {(m.key, m.quiet, m.forgotten) for m in members if m.quiet or m.forgotten}


def send_report(job: JobContext) -> Finish:
    period, withdrawals = Period(*job.args["period"]), _withdrawals(job.chat)
    run, chat = job.services.subprocesses.run, job.chat
    counted = run(count_stored, contents, chat.db.path, chat.key, period, job.args["now"], timeout=_TIMEOUT)
    if not counted:
        raise Refusal(f"{period.silence} {HOW_TO_IMPORT}")
    html = run(page.render, *counted)

    def finish(ctx: ChatContext) -> list[Reply]:
        if _withdrawals(ctx.chat) != withdrawals:
            return ctx.later("report", **job.args)
        members = Members(ctx.chat)
        members.cool(members.meet(GB, rename=False), "report", int(ctx.now))
        return ctx.say(
            Bold(f"Group ki report, {period.label}"),
            "\nBrowser mein kholo aur apna card dhoondo. Ginti, shabd aur naam hain; kisi ka message nahi.",
            file=File(f"gb-report-{ctx.chat.local(ctx.now):%Y-%m-%d}.html", html.encode()),
        )

    return finish
