import pytest
from django.core.exceptions import ValidationError

from spiderhub.accounts import friends
from spiderhub.accounts.guests import make_guest
from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.names import validate_name

pytestmark = pytest.mark.django_db


def test_each_level_has_one_player_whose_name_nobody_could_take():
    assert house_bot(1) == house_bot(1) != house_bot(2)
    for name in (house_bot(1).username, "HOPPER (BOT)", "Hopper (b0t)", "Hopper （bot）", "Asha (bot)"):
        with pytest.raises(ValidationError, match="the site’s own"):
            validate_name(name)


def test_no_session_signs_in_as_a_house_bot(client):
    client.force_login(house_bot(1))
    assert client.get("/api/me").json()["player"] is None


def test_a_house_bot_makes_no_friends(client):
    bot, guest = house_bot(1), make_guest()
    assert friends.introduce(guest, [bot.pk]) == friends.introduce(bot, [guest.pk]) == 0
    assert client.get(f"/friends/add/{bot.friend_code}/").status_code == 404
