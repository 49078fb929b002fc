from tests.spiderhub.pages import Page


def test_the_home_pages_forms_work_for_each_visitor(person):
    first, second = person(enforce_csrf_checks=True), person(enforce_csrf_checks=True)
    for visitor in (first, second):
        [field] = Page(visitor.get("/")).find("input", name="csrfmiddlewaretoken")
        assert visitor.post("/language/", {"language": "hi", "csrfmiddlewaretoken": field["value"]}).status_code == 302


def test_a_visitor_is_never_shown_anothers_name_or_message(asha, person):
    asha.start()
    name = asha.player.username
    assert (name in asha.get("/").text, name in person().get("/").text) == (True, False)
    assert "have been deleted" in asha.post("/accounts/delete/", {"confirm": "on"}, follow=True).text
    assert "have been deleted" not in person().get("/").text
