from django import forms
from django.utils.translation import gettext_lazy as _

from spiderhub.reminders.hours import WAKING_HOURS


class PreferencesForm(forms.Form):
    challenges = forms.BooleanField(label=_("A friend challenges you"), required=False)
    results = forms.BooleanField(label=_("A friend beats you, or loses to you"), required=False)
    rounds = forms.BooleanField(label=_("Your tournament round starts"), required=False)
    daily_hour = forms.TypedChoiceField(
        label=_("The daily, if you have not played it"),
        choices=[("", _("No reminder")), *((hour, f"{hour}:00") for hour in WAKING_HOURS)],
        coerce=int,
        empty_value=None,
        required=False,
    )
