"""Using the account and friend forms through Django's test client."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.players.editing import amend
from spiderhub.players.views.resets import reset_path
from tests.spiderhub.people import Person

PASSWORD = "eight legs, eight runs"
NEW_PASSWORD = "ten columns, five deals"
MARKUP = '<img src=x onerror="alert(1)">'


def register(person, name="Asha", **fields):
    answers = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return person.post("/accounts/register/", answers | fields)


def registered(person, name="Asha", **fields):
    assert register(person, name, **fields).status_code == 302
    return person


def log_in(person, name="Asha", password=PASSWORD, path="/accounts/login/", **fields):
    return person.post(path, {"username": name, "password": password, **fields})


def errors(response):
    """The codes of a form's errors, by field."""
    assert response.status_code == 200
    return {name: [e.code for e in found] for name, found in response.context["form"].errors.as_data().items()}


def guest(person, name=None):
    """`name` goes round the form, so it can be one that no player could choose."""
    person.post("/friends/begin/")
    if name:
        player = person.player
        player.username = name
        player.save()
    return person


def friend_link(person):
    return f"/friends/add/{Player.objects.get(pk=person.player.pk).friend_code}/"


def queries(person, path):
    with CaptureQueriesContext(connection) as made:
        assert person.get(path).status_code == 200
    return len(made)


def name_of(person):
    """Whom the site takes this browser for."""
    return (person.fetch("/api/me")["player"] or {}).get("name")


def ban(player, lifted=False):
    amend(player, is_active=False)
    if lifted:
        amend(player, is_active=True)


def reset_password(person, account, **fields):
    form = person.get(reset_path(Player.objects.get(pk=account.pk)))["Location"]
    return person.post(form, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD, **fields})


def change_password(person):
    answers = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert person.post("/accounts/password/", answers).status_code == 302


def program(token, **options):
    """Someone who has a token, and no cookie."""
    return Person(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Bearer {token}", **options)


def bot(owner, name="Robo"):
    """Registers `owner`, and gives the program that plays as them."""
    return program(registered(owner, name).do("/api/me/token")["token"])
