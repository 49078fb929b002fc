"""Our own entry in ``AUTH_PASSWORD_VALIDATORS``."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import folded_skeleton


class NotTheNameValidator:
    """Names are public. Django's similarity check would also refuse a password that merely shares their letters."""

    def validate(self, password: str, user: Player | None = None) -> None:
        if user and user.username and _squeezed(password) == _squeezed(user.username):
            raise ValidationError(self.get_help_text(), code="password_is_name")

    def get_help_text(self) -> str:
        return _("Your password cannot be your name, which other players see.")


def _squeezed(text: str) -> str:
    return folded_skeleton(text).replace(" ", "")
