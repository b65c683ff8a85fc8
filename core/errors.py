"""The failures that a user can cause, each with a message written for that user."""


class InputError(Exception):
    """The data or a setting cannot be used. The message names the cause and, where there is one, the fix."""


class RolesNeededError(InputError):
    """No guess about the columns is safe, so the user has to say which is which."""


class NoDataError(InputError):
    """There is not yet enough in the table to judge anything."""
