import pytest
from django.utils import translation

from spiderhub.accounts import name_check
from spiderhub.accounts.name_check import Fault, fault_in
from spiderhub.accounts.names import guest_name

REFUSED = {
    Fault.OFFENSIVE: (
        "shit78, shit time, asss, "
        "fuck, FUUUCK, f.u.c.k, F u c k you, xXfuckerXx, f*ck, fvck, fück, ｆｕｃｋ, fu\u200dck, fuсk, sh1t, "
        "5h1t happens, $hit, BigShit, shit123, a55hole, b!tch, Dick, dick69, n1gg3r, MadarChod, m4darch0d, "
        "bhen chod, chutiya_007, Bhosdike, gaandu, Randi, lund 69, मादरचोद, चूतिया, चुतिया, भोसड़ी के, "
        "गाँडू, तेरी गांड, बहन चोद, रंडी"
    ),
    Fault.RESERVED: (
        "admin, Adm1n, admin123, a.d.m.i.n, аdmin, SiteAdmin, The Admins, Staff, एडमिन, Spider Hub, Sp1derHubTeam"
    ),
    Fault.WEB_ADDRESS: (
        "example.com, www.example, https://a.b, Win at cards.in, me@example.org, example dot com, spam . net"
    ),
}
REAL = (
    "Scunthorpe, Harshit, Akshita, Dikshit, Shital, Kshitij, Matsushita, Hancock, Cockburn, Dickens, "
    "Philip K Dick, Titus, Assam, Cassandra, Hassan, Sussex, Sexton, Penistone, Anal Shah, Nazia, Nigar, "
    "Niger, Pornthip, Fukuda, Sadaf Uckan, Gandhi, Chodankar, Bhosale, Bhosle, Lodha, Randip, Anna Lund, "
    "Niki Lauda, Ranjit Chutia, Padmini, Badminton Club, Joe Root, Staff Room, A.K.Sharma, Ravi B.Com, "
    "J.R.R. Tolkien, St.Ives, Class 455, 7175, Bob, Kamini, Émile, 李明, Даша, गांधी, अच्युत, चौधरी, "
    "हर्षित, लंदन, क्षितिज, भोसले, फकीर, गंडक, शर्मा परिवार"
)


@pytest.mark.parametrize("fault", REFUSED)
def test_what_is_refused_in_its_usual_disguises(fault):
    names = REFUSED[fault].split(", ")
    assert {name: fault_in(name) for name in names} == dict.fromkeys(names, fault)


def test_real_names_that_only_contain_a_word_pass():
    assert [name for name in REAL.split(", ") if fault_in(name)] == []


@pytest.mark.parametrize("language", ["en", "hi"])
def test_the_names_given_to_guests_pass(language):
    with translation.override(language):
        assert [name for _ in range(200) if fault_in(name := guest_name())] == []


def test_the_operator_adds_to_the_lists_and_makes_exceptions_with_no_restart(settings, tmp_path):
    settings.DATA, settings.SITE_NAME = tmp_path, "Acme (Cards)"
    before = name_check.version()
    assert (fault_in("Voldemort"), fault_in("acme_cards 2"), fault_in("Acme")) == (None, Fault.RESERVED, None)
    listed = "\ufeffVoldemort\r\n# Harry\n\n *muggle* \nsquib*\n=Tom\n!Randi\n*\n[(\n"
    (tmp_path / name_check.OPERATORS_LIST).write_text(listed, encoding="utf-8")
    names = ["Lord V0ldemort", "nomuggles", "Squibby", "tom 7", "Voldemorta", "Asquib", "Tom Riddle", "Harry", "randi"]
    assert list(map(fault_in, names)) == [Fault.LISTED] * 4 + [None] * 5
    assert name_check.version() != before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("listed", ["रावण, *muggle*", '"रावण";"*muggle*"', "रावण # a note\r\n*muggle*\t"])
def test_the_operators_list_is_read_however_it_was_saved(settings, tmp_path, listed, encoding):
    settings.DATA = tmp_path
    (tmp_path / name_check.OPERATORS_LIST).write_text(listed, encoding=encoding)
    assert list(map(fault_in, ["रावण", "nomuggles", "a note"])) == [Fault.LISTED, Fault.LISTED, None]
