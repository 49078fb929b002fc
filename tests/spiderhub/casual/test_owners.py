"""A casual game that names its owner is stored for that player alone."""

from spiderhub.accounts.models import Player
from spiderhub.casual.models import MergedGuest
from spiderhub.play.models import Game
from spiderhub.players import deleting, leaving, merging
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.people import DEAL, refusal, win


def owner_of(person):
    return person.fetch("/api/casual/owner")["owner"]


def as_guest(person, deal):
    person.do(GAMES, **log_of(deal, [DEAL]))
    return owner_of(person)["id"]


def test_an_owned_game_is_refused_from_anyone_else_and_makes_no_guest(asha, bala, person):
    deal, visitor = casual_deal(asha), person()
    hers, his = as_guest(asha, deal), as_guest(bala, deal)
    sent = log_of(deal, [DEAL], owner=hers)
    assert hers != his
    assert [refusal(other.send(GAMES, **sent)) for other in (bala, visitor)] == [(403, "forbidden")] * 2
    assert (owner_of(visitor), Game.objects.count()) == (None, 2)

    Player.objects.filter(pk=asha.player.pk).update(username="Asha", is_guest=False)
    assert owner_of(asha) == {"id": hers, "name": "Asha", "merged": [], "has_won": False}
    assert asha.player.games.filter(pk=asha.do(GAMES, **sent)["game"]).exists()


def test_a_win_in_any_kind_of_game_is_told_to_the_players_devices(asha, bala):
    asha.do(GAMES, **log_of(casual_deal(asha)))
    win(bala.start())
    assert [owner_of(each)["has_won"] for each in (asha, bala)] == [True, True]


def test_a_guests_id_follows_them_through_every_merge_and_goes_with_the_player(asha, bala, person):
    deal, first = casual_deal(asha), person()
    ids = sorted([as_guest(first, deal), as_guest(bala, deal)])
    as_guest(asha, deal)
    merging.merge(bala.player, first.player)
    merging.merge(asha.player, bala.player)
    assert owner_of(asha)["merged"] == ids
    for owner in ids:
        asha.do(GAMES, **log_of(deal, [DEAL], owner=owner))
    assert asha.player.games.count() == 5
    deleting.delete_player(asha.player)
    assert not MergedGuest.objects.exists()


def test_a_guest_whose_merge_has_only_begun_already_counts(asha, bala):
    deal = casual_deal(asha)
    _, his = as_guest(asha, deal), as_guest(bala, deal)
    leaving.mark(bala.player, heir=asha.player)
    assert owner_of(asha)["merged"] == [his]
