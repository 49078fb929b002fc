"""The account forms. They check what was typed; the views throttle and save."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.free_names import was_replaced
from spiderhub.accounts.models import Player
from spiderhub.accounts.name_check import NOT_ALLOWED, validate_public_name
from spiderhub.accounts.names import folded_skeleton, name_key, tidy_name, validate_name
from spiderhub.accounts.passwords import validate_not_the_password
from spiderhub.core import locks
from spiderhub.core.text import has_control

MAX_EMAIL = 254
NAME_TAKEN = _("Someone already has that name. Try another.")

_NAME_ATTRIBUTES = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false", "dir": "auto"}


class _NameField(forms.CharField):
    """Measured after tidying, which can lengthen text as well as shorten it."""

    default_validators = [validate_name]

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class _EmailField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_EMAIL, widget=forms.EmailInput({"autocomplete": "email"}), **options)

    def to_python(self, value: Any) -> str:
        return Player.objects.normalize_email(super().to_python(value))


def _password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


def _new_password_fields(label: Any) -> tuple[forms.CharField, forms.CharField]:
    advice = _("At least 8 characters, and not a common password.")
    return _password_field(label, "new-password", advice), _password_field(_("Type it again"), "new-password")


class PlayerForm(forms.Form):
    """A form about `user`, who is None for a visitor."""

    def __init__(self, user: Player | None, **options: Any) -> None:
        super().__init__(**options)
        self.user = user


class NameForm(PlayerForm):
    username = _NameField(
        label=_("Your name"),
        help_text=_("Other players see it. Any script will do, up to 30 characters."),
        widget=forms.TextInput(_NAME_ATTRIBUTES),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # A name that is already stored is the operator's to judge, and an operator may well be called Admin.
        if not (self.user and (self.user.is_staff or self.user.username == name)):
            validate_public_name(name)
            if self.user and was_replaced(self.user, name):
                raise forms.ValidationError(NOT_ALLOWED, code="replaced")
        if Player.objects.name_is_taken(name, self.user):
            raise forms.ValidationError(NAME_TAKEN, code="unique")
        if self.user and self.user.username != name:
            validate_not_the_password(self.data["username"], self.user)
        return name


class RegistrationForm(auth_forms.SetPasswordMixin, NameForm):  # type: ignore[type-arg]
    password1, password2 = _new_password_fields(_("Password"))
    email = _EmailField(
        required=False, label=_("Email (optional)"), help_text=_("Only ever used to reset your password.")
    )

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(Player(username=self.cleaned_data.get("username", "")), "password1")


class LoginForm(auth_forms.AuthenticationForm):
    username = forms.CharField(label=_("Your name"), widget=forms.TextInput(_NAME_ATTRIBUTES))
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }

    def clean_username(self) -> str:
        """Keyboards differ, as over ' and ’, so a spelling that nobody has stands for its one lookalike."""
        name: str = self.cleaned_data["username"]
        if has_control(name) or Player.objects.filter(name_key=name_key(name)).exists():
            return name
        alike = Player.objects.filter(folded_skeleton=folded_skeleton(tidy_name(name)), is_guest=False)[:2]
        return alike[0].username if len(alike) == 1 else name


class ConfirmedForm(PlayerForm):
    """A change that an unattended browser must not be enough for."""

    password = _password_field(_("Your password"), "current-password")
    error_messages = {"password_incorrect": _("That is not your password.")}

    def clean_password(self) -> None:
        if not (self.user and self.user.check_password(self.cleaned_data["password"])):
            raise forms.ValidationError(self.error_messages["password_incorrect"], code="password_incorrect")


class EmailForm(ConfirmedForm):
    email = _EmailField(required=False, label=_("Email"), help_text=_("Leave it empty to remove your address."))
    field_order = ["email", "password"]


class GuestDeletionForm(PlayerForm):
    confirm = forms.BooleanField(label=_("I understand that this cannot be undone"))


class BecomeBotForm(PlayerForm):
    confirm = forms.BooleanField(label=_("I understand that this account will be a bot for good"))


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1, new_password2 = _new_password_fields(_("New password"))

    def save(self, commit: bool = True) -> Player:
        """Hashing takes long enough for the rest of the row to have changed, as by a ban."""
        player: Player = super().save(commit=False)
        with transaction.atomic():
            locks.player(player)
            player.save(update_fields=["password"])
        return player


class PasswordChangeForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    old_password = _password_field(_("Old password"), "current-password")


class ResetRequestForm(forms.Form):
    email = _EmailField(label=_("Email"))
