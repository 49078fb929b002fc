"""Why a login is refused. Only someone who gives the account's password learns more than that it was wrong."""

from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.accounts.forms import LoginForm
from spiderhub.accounts.models import Player, Rename
from spiderhub.accounts.names import name_key
from spiderhub.accounts.password_spellings import spellings
from spiderhub.core.text import has_control, isolated

FORMER_HOLDERS = 3


class CredentialsForm(LoginForm):
    """Django's backend would pass over a banned account, and knows no former names."""

    def clean(self) -> dict[str, Any]:
        if (name := self.cleaned_data.get("username")) and (password := self.cleaned_data.get("password")):
            self.user_cache = self._authenticate(name, password)
        return self.cleaned_data

    def _authenticate(self, name: str, password: str) -> Player:
        if not (holders := _holders_of(name)):
            # An unknown name takes as long to refuse as a known one.
            for spelling in spellings(password):
                make_password(spelling)
        if not (account := next((each for each in holders if each.check_password(password)), None)):
            raise self.get_invalid_login_error()
        if not account.is_active:
            raise ValidationError(_("This account has been banned by whoever runs this site."), code="banned")
        if account.name_key != name_key(name):
            message = _("Whoever runs this site has changed your name to “%(name)s”. Log in with that name.")
            raise ValidationError(message, code="renamed", params={"name": isolated(account.username)})
        return account


def _holders_of(name: str) -> list[Player]:
    """The account that has this name, and then those that an operator took it from."""
    if has_control(name):
        return []
    accounts, key = Player.objects.filter(is_guest=False), name_key(name)
    renamed = Rename.objects.filter(old_key=key).exclude(new_name="").values("player")
    former = accounts.filter(pk__in=renamed).exclude(name_key=key)
    return [*accounts.filter(name_key=key), *former.order_by("-pk")[:FORMER_HOLDERS]]
