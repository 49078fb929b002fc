from spiderhub.core.openapi import Operation
from spiderhub.moderation import api
from spiderhub.players.openapi import Nothing

OPERATIONS = {api.report: Operation("Report a name or a result to the operator", Nothing, api.NewReport)}
