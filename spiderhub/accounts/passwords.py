"""Our own entry in ``AUTH_PASSWORD_VALIDATORS``."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import folded_skeleton
from spiderhub.core.text import tidy


class NotTheNameValidator:
    """Names are public. Django's similarity check would also refuse a password that merely shares their letters."""

    def validate(self, password: str, user: Player | None = None) -> None:
        if user and user.username and _squeezed(password) == _squeezed(user.username):
            raise ValidationError(self.get_help_text(), code="password_is_name")

    def get_help_text(self) -> str:
        return _("Your password cannot be your name, which other players see.")


def validate_not_the_password(name: str, player: Player) -> None:
    """Only the password's hash is stored, so the name is tried as typed, in small letters, and without its spaces."""
    spellings = {name, tidy(name), tidy(name).lower(), "".join(name.split()), "".join(name.lower().split())}
    if player.has_usable_password() and any(map(player.check_password, spellings)):
        raise ValidationError(_("Your name cannot be your password: other players see it."), code="name_is_password")


def _squeezed(text: str) -> str:
    return folded_skeleton(text).replace(" ", "")
