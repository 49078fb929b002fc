"""Names that look alike, names that are long, and passwords that are names."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command
from django.db import connection

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import name_key
from spiderhub.players.views import login
from spiderhub.players.views.resets import reset_path
from tests.spiderhub.accounts.helpers import PASSWORD, errors, friend_link, guest, log_in, register, registered
from tests.spiderhub.moderation.test_admin import edit_player
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import refusal

LATIN, CYRILLIC, GREEK = "Asha", "Ash\u0430", "Ash\u03b1"
TWINS = [
    (LATIN, CYRILLIC),
    (LATIN, "\u0430sha"),
    ("Bala", "\u0412ala"),
    ("Ali", "AIi"),
    ("Rohan", "r0han"),
    ("D'Souza", "D’Souza"),
    ("आशा", "अ\u093eशा"),
    ("ओम", "अ\u093e\u0947म"),
    ("मोहन", "म\u093e\u0947हन"),
    ("আশা", "অ\u09beশা"),
    ("ਇਕਬਾਲ", "ੲ\u0a3fਕਬਾਲ"),
    ("ಊರ್ಮಿಳಾ", "ಉ\u0cbeರ್ಮಿಳಾ"),
    ("علي", "علی"),
]


@pytest.mark.parametrize(("first", "second"), TWINS, ids=ascii)
def test_a_lookalike_of_a_name_is_taken(asha, bala, first, second):
    registered(asha, first)
    assert errors(register(bala, second)) == {"username": ["unique"]}
    assert errors(guest(bala).post("/accounts/", {"username": second})) == {"username": ["unique"]}


def test_names_that_a_reader_can_tell_apart_are_all_free(db):
    for name in "Alia Aila Ian Lan José Jose राम रमा रामा अमन आमन दिया दीया Анна Anna".split():  # noqa: SIM905
        assert not Player.objects.name_is_taken(name, None), name
        Player.objects.create_user(name)


@pytest.mark.parametrize(("first", "second"), [("Bala", "\u0412ala"), ("Rohan", "r0han")], ids=ascii)
def test_of_two_who_ask_for_lookalikes_at_once_one_is_refused(asha, monkeypatch, first, second):
    def hash_while_a_rival_registers(password):
        Player.objects.create_user(first)
        return "hashed"

    monkeypatch.setattr(login, "make_password", hash_while_a_rival_registers)
    assert errors(register(asha, second)).keys() == {"username"}


def test_an_operator_cannot_be_made_under_a_lookalike(transactional_db):
    Player.objects.create_user(LATIN)
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username=CYRILLIC, interactive=False)


def test_another_keyboards_spelling_logs_in_and_shares_the_names_tries(asha, bala, person):
    registered(asha, "D’Souza")
    log_in(bala, "d'souza")
    assert bala.player == asha.player
    guesser = person()
    answers = [log_in(guesser, name, "a guess").status_code for name in ["D’Souza", "D'S0uza"] * 6]
    assert answers[-1] == 429


@pytest.fixture(params=["migrated", "written by an older worker"])
def twins(request, db, monkeypatch):
    """Two accounts and a guest, as the release stored them."""
    stored = Player.objects.bulk_create(
        Player(username=name, name_key=name_key(name), password=make_password(word), is_guest=not word)
        for name, word in ((LATIN, PASSWORD), (CYRILLIC, PASSWORD), (GREEK, None))
    )
    if request.param == "migrated":
        migration = import_module("spiderhub.accounts.migrations.0003_fill_skeletons")
        monkeypatch.setattr(migration, "BATCH", 2)
        migration.fill_skeletons(apps, SimpleNamespace(connection=connection))
    return [Player.objects.get(pk=player.pk) for player in stored]


def test_stored_twins_each_reach_their_own_account(twins, asha, bala):
    for browser, player in zip((asha, bala), twins, strict=False):
        log_in(browser, player.username.upper())
        assert browser.player == Player.objects.get_by_natural_key(player.username) == player
        assert browser.post("/accounts/", {"username": player.username.lower()}).status_code == 302
    assert errors(bala.post("/accounts/", {"username": LATIN})) == {"username": ["unique"]}
    asha.post(friend_link(bala))
    code = asha.do("/api/challenges", suits=1, friend=CYRILLIC)["code"]
    assert f"/c/{code}/" in Page(bala.get("/")).links


def test_a_stored_twin_who_is_a_guest_registers_under_their_name(twins, asha):
    asha.force_login(twins[2])
    assert registered(asha, GREEK).player == twins[2]


def test_an_operator_bans_and_renames_stored_twins(twins, operator):
    for player, name in zip(twins, (LATIN, CYRILLIC, "Chitra"), strict=True):
        assert edit_player(operator, player, username=name, is_active=False).status_code == 302
        player.refresh_from_db()
        assert (player.username, player.is_active) == (name, False)
    assert twins[2].twin == 0
    assert edit_player(operator, twins[0], username="Chitr\u0430").context["errors"]


@pytest.mark.parametrize("twins", ["migrated"], indirect=True)
def test_a_name_stays_taken_while_any_twin_has_it(twins, asha):
    twins[0].delete()
    assert errors(register(asha, LATIN)) == {"username": ["unique"]}


def test_a_name_is_counted_in_letter_clusters(asha, bala, person):
    for browser, name in ((asha, "श्रीमती लक्ष्मीप्रिया कृष्णमूर्ति शास्त्री"), (bala, "क्षि" * 30)):
        assert len(name) > 30
        assert registered(browser, name).player.username == name
    for name in ("कि" * 31, "क्" * 61):
        assert errors(register(person(), name)) == {"username": ["max_length"]}


@pytest.mark.parametrize("password", ["Asha Devi Rao", "ashadevirao"])
def test_no_form_takes_the_name_as_the_password(asha, bala, password):
    name, refused = "Asha Devi Rao", [["password_is_name"]]
    assert list(errors(register(guest(asha), name, password1=password, password2=password)).values()) == refused
    answers = {"old_password": PASSWORD, "new_password1": password, "new_password2": password}
    changing = registered(asha, name).post("/accounts/password/", answers, headers=HINDI)
    assert list(errors(changing).values()) == refused
    assert "आपका नाम आपका पासवर्ड नहीं हो सकता" in Page(changing).text
    assert list(errors(bala.post(bala.get(reset_path(asha.player)).url, answers)).values()) == refused


def test_an_unfit_name_is_refused_at_every_door_but_one_that_is_stored_can_be_kept(asha, bala, operator):
    assert errors(register(asha, "Adm1n")) == {"username": ["reserved"]}
    assert errors(guest(asha).post("/accounts/", {"username": "example.com"})) == {"username": ["web_address"]}
    assert refusal(asha.send("/api/me/name", username="sh1t")) == (400, "bad_name")
    assert register(guest(bala, "Admin"), "Admin").status_code == 302
    assert operator.do("/api/me/name", username="Site Admin")


@pytest.mark.parametrize(
    "name",
    ["श्री॰ राम", "राम।", "Ravi (Delhi)", "Tara D‘Cruz", "Ravi s/o Raj", "Tom & Jo", "山田・花", "'t Hooft"],
)
def test_punctuation_that_people_use_is_accepted(asha, name):
    assert registered(asha, name).player.username == name


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Ravi ♠", "cannot contain “♠”"),
        ("Ravi\u202eK", "cannot contain U+202E RIGHT-TO-LEFT OVERRIDE"),
        ("%Ravi", "cannot start with “%”"),
        ("\u093eम", "cannot start with U+093E DEVANAGARI VOWEL SIGN AA"),
        ("Zo" + "\u0353" * 5, "too many marks on it, such as U+0353"),
    ],
    ids=ascii,
)
def test_a_refusal_names_the_character(asha, name, said):
    assert said in Page(register(guest(asha), name)).text
    assert said in asha.send("/api/me/name", username=name).json()["message"]


@pytest.mark.parametrize("typed", ["Anu D´Silva", "Anu D`Silva"])
def test_an_accent_typed_for_an_apostrophe_is_one(asha, bala, typed):
    assert registered(asha, typed).player.username == "Anu D'Silva"
    log_in(bala, typed)
    assert bala.player == asha.player
    club = asha.do("/api/clubs", name=typed, suits=1, own_name=typed)
    assert club["name"] == club["table"][0]["name"] == "Anu D'Silva"


def test_a_name_stored_with_a_loose_accent_still_logs_in_as_it_was_typed(asha):
    stored = Player.objects.create_user("Anu D´Silva", PASSWORD)
    log_in(asha, "Anu D´Silva")
    assert (asha.player, stored.username) == (stored, "Anu D \u0301Silva")


@pytest.mark.parametrize("name", ["eightlegs88", "Eight Legs 88"])
def test_no_form_takes_the_password_as_the_name(asha, name):
    registered(asha, password1="eightlegs88", password2="eightlegs88")
    assert errors(asha.post("/accounts/", {"username": name})) == {"username": ["name_is_password"]}
    assert refusal(asha.send("/api/me/name", username=name)) == (400, "bad_name")
    assert asha.player.username == "Asha"
