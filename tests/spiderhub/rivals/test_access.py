"""A tally is shown to its two players alone. Every route is asked by everyone."""

from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.rivals.helpers import FAR, SHORT, befriend, play, rivals_on, tallies

FRIENDS_OF = {"Owner": {"Friend"}, "Friend": {"Owner", "Stranger"}, "Former": set(), "Stranger": {"Friend"}}
"""The stranger is a friend of the owner's friend."""


def test_each_sees_their_own_tallies_and_no_other_pairs(person):
    people = {name: guest(person(), name) for name in FRIENDS_OF}
    games = {name: play(who, FAR if name == "Owner" else SHORT) for name, who in people.items()}
    for one, other in (("Owner", "Friend"), ("Owner", "Former"), ("Friend", "Stranger")):
        befriend(people[one], people[other])
    assert tallies(people["Former"]) == {"Owner": (0, 1, 0, -1)}
    people["Owner"].post("/friends/remove/", {"friend": "Former"})

    for name, asker in [*people.items(), ("Visitor", person())]:
        friends = FRIENDS_OF.get(name, set())
        assert set(tallies(asker)) == friends, name
        listed = asker.get("/friends/").text
        if name in games:
            assert {each["name"] for each in rivals_on(asker, games[name])} == friends, name
        for other, who in people.items():
            page = asker.get(path := f"/friends/with/{who.player.profile_code}/")
            assert (page.status_code, path in listed) == ((200, True) if other in friends else (404, False)), name
            shown = {each for each, game in games.items() if game["id"] in page.text}
            assert shown == ({name, other} if other in friends else set()), (name, other)
            assert asker.get(f"/api/games/{games[other]['id']}").status_code == (200 if other == name else 403)
