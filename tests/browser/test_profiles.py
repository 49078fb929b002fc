import httpx
from playwright.sync_api import expect

from tests.browser.checks import PHONE
from tests.browser.looks import faults_in_looks
from tests.spiderhub.accounts.helpers import PASSWORD


def test_a_programmer_makes_a_bot_hides_its_profile_and_revokes_it(visitor, server):
    owner, stranger = visitor(**PHONE), visitor()
    owner.goto("/accounts/bot/")
    owner.get_by_role("link", name="Create an account").click()
    owner.get_by_label("Your name").fill("Robo")
    for label in ("Password", "Type it again"):
        owner.get_by_label(label, exact=True).fill(PASSWORD)
    owner.locator("form .primary").click()
    owner.get_by_label("will be a bot for good").check()
    owner.get_by_role("button", name="Make a token").click()
    token = owner.get_by_label("Your bot’s token").input_value()

    with httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as program:
        assert program.get("/api/me").json()["player"]["name"] == "Robo"
        owner.get_by_role("link", name="Back to my account").click()
        owner.get_by_role("link", name="See it").click()
        assert faults_in_looks(stranger, profile := owner.url, "h1 .bot-label") == []

        owner.get_by_role("link", name="Change").click()
        owner.get_by_role("button", name="Make it private").click()
        expect(owner.get_by_text("Your profile is now private.")).to_be_visible()
        assert stranger.goto(profile).status == 404

        owner.get_by_role("link", name="Bot token").click()
        owner.get_by_role("button", name="Revoke the token").click()
        expect(owner.get_by_text("It has no token now.")).to_be_visible()
        assert program.get("/api/me").status_code == 401
