from spiderhub.core.openapi import Operation
from spiderhub.play.openapi import Game, GameDetail
from spiderhub.site.games import api

OPERATIONS = {
    api.start: Operation("Start a game, or find one's unfinished game on the deal", Game, api.NewGame),
    api.detail: Operation("One's own game, and how it stands", GameDetail, needs_player=True),
}
