"""How importing is reached in a group. gb.bot passes the private chat's events to `private_chat` itself."""

from gb.core.declarations import Command, Feature, JobKind
from gb.features.importing import import_job, instructions, private_chat

FEATURE = Feature(
    handlers={
        instructions.ExplainImport: instructions.explain,
        import_job.TakeBackImport: import_job.take_back,
    },
    commands=[Command(("import",), instructions.ExplainImport, "", "purani chat history kaise laayein")],
    jobs={
        "import offer": JobKind(private_chat.offer, "telegram"),
        "import pick": JobKind(private_chat.pick, "telegram"),
        "import": JobKind(import_job.run, "heavy"),
    },
    ticks=[import_job.show_progress],
    chores=[import_job.clear_up],
)
