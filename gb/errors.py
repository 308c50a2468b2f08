"""The one exception that the operator reads."""


class GBError(Exception):
    """A problem that the operator can mend. Its text says how, and is printed with no traceback."""
