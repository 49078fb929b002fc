from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import TemplateView

from spiderhub.players import api
from spiderhub.players.views import account, links, login, merges, resets, tokens

app_name = "players"
urlpatterns = [
    path("accounts/", account.overview, name="account"),
    path("accounts/register/", login.register, name="register"),
    path("accounts/login/", login.LoginView.as_view(), name="login"),
    path("admin/login/", login.LoginView.as_view(next_page="admin:index")),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/merge/", merges.confirm, name="merge"),
    path("accounts/link/", links.make, name="make_link"),
    path("accounts/link/<token>/", links.follow, name="follow_link"),
    path("accounts/code/", links.enter, name="enter_link"),
    path("accounts/bot/", tokens.manage, name="token"),
    path("accounts/bot/revoke/", tokens.revoke, name="revoke_token"),
    path("accounts/privacy/", account.set_privacy, name="privacy"),
    path("accounts/email/", account.change_email, name="email"),
    path("accounts/password/", account.change_password, name="password"),
    path("accounts/data/", account.download, name="download"),
    path("accounts/delete/", account.delete, name="delete"),
    path("accounts/reset/", resets.ask, name="reset"),
    path("accounts/reset/sent/", TemplateView.as_view(template_name="players/reset_sent.html"), name="reset_sent"),
    path("accounts/reset/<uidb64>/<token>/", resets.ConfirmView.as_view(), name="reset_confirm"),
    path("api/me/link", api.make_link, name="api_link"),
    path("api/me/token", api.make_token, name="api_token"),
    path("api/me/token/revoke", api.revoke_token, name="api_revoke_token"),
    path("api/me/name", api.rename_in_place, name="api_rename"),
]
