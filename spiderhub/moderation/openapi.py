from spiderhub.accounts.openapi import Nothing
from spiderhub.core.openapi import Operation
from spiderhub.moderation import api

OPERATIONS = {api.report: Operation("Report a name or a result to the operator", Nothing, api.NewReport)}
