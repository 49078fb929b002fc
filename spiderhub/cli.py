"""The `spiderhub` command.

The pools' processes import this module again, so Django is imported only inside `main`.
"""

import errno
import os
import sys

OFFLINE_COMMANDS = ("autoplay", "solve", "verify")
"""These run without settings, so they need no data folder and cannot touch a database."""


def main() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class
    from django.db import DatabaseError

    try:
        if len(sys.argv) > 1 and sys.argv[1] in OFFLINE_COMMANDS:
            settings.configure()
            load_command_class("spiderhub.operations", sys.argv[1]).run_from_argv(sys.argv)
        else:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderhub.settings")
            # Django would put off a bad setting until its first use, and then show a traceback.
            settings.INSTALLED_APPS  # noqa: B018
            execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"spiderhub: {error}")
    except DatabaseError as error:
        sys.exit(f"spiderhub: the database cannot be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader of the output has gone, as `head` does. Python would try to flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        sys.exit(f"spiderhub: there is no room to write: {error.strerror}.")
