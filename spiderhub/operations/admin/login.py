from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm

from spiderhub.accounts.names import name_key
from spiderhub.core import limits
from spiderhub.web.identity import network


class LimitedLoginForm(AdminAuthenticationForm):
    """Counts against the same limits as the players' login, before a password is hashed."""

    def clean(self) -> dict[str, Any]:
        if self.request and (name := self.cleaned_data.get("username")):
            limits.LOGINS.spend(network(self.request))
            limits.LOGINS_BY_NAME.spend(name_key(name))
        return super().clean()
