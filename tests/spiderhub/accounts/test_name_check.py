import pytest
from django.core import checks
from django.utils import translation
from django.utils.html import escape

from spiderhub.accounts import name_check
from spiderhub.accounts.name_check import Fault, examine, fault_in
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


DOUBTFUL = [
    "Class 9 and 10 Cup",
    "K. Amina",
    "Pakki Dosti",
    "Chinal Patel",
    "Mr.Dev Anand",
    "Office Admin Team",
    "Dildora",
    "Galaxy A55",
    "K.A.S.S. Perera",
    "Chess.Club",
]


@pytest.mark.parametrize("fault", REFUSED)
def test_what_is_refused_in_its_usual_disguises(fault):
    names = REFUSED[fault].split(", ")
    assert {name: fault_in(name) for name in names} == dict.fromkeys(names, fault)


def test_real_names_that_only_contain_a_word_pass():
    assert [name for name in REAL.split(", ") if examine(name)] == []


def test_a_doubtful_match_is_not_refused():
    assert [name for name in DOUBTFUL if not examine(name).doubtful] == []


@pytest.mark.parametrize("language", ["en", "hi"])
def test_the_names_given_to_guests_pass(language):
    with translation.override(language):
        assert [name for _ in range(200) if examine(name := guest_name())] == []


def test_the_operator_adds_to_the_lists_and_makes_exceptions_with_no_restart(settings, tmp_path):
    settings.DATA, settings.SITE_NAME = tmp_path, "Acme (Cards)"
    before = name_check.version()
    assert (fault_in("Voldemort"), fault_in("acme_cards 2"), fault_in("Acme")) == (None, Fault.RESERVED, None)
    listed = "\ufeffVoldemort\r\n# Harry\n\n *muggle* \nsquib*\n=Tom\n!Randi\n*\n[(\n"
    (tmp_path / name_check.OPERATORS_LIST).write_text(listed, encoding="utf-8")
    names = ["Lord V0ldemort", "nomuggles", "Squibby", "tom 7", "Voldemorta", "Asquib", "Tom Riddle", "Harry", "randi"]
    assert list(map(fault_in, names)) == [Fault.LISTED] * 4 + [None] * 5
    assert name_check.version() != before


@pytest.fixture
def listed(settings, tmp_path):
    settings.DATA = tmp_path
    return tmp_path / name_check.OPERATORS_LIST


def test_the_operator_lists_phrases_endings_and_words_that_are_only_reported(listed):
    listed.write_text("dark lord\n*wart\n~snape")
    names = ["The Dark_Lord", "darklord", "Hogwart", "Warthog", "Severus Snape"]
    assert list(map(examine, names)) == [(Fault.LISTED, False)] * 3 + [None, (Fault.LISTED, True)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        "रावण, *muggle*, =Tom",
        '"रावण";"*muggle*";"=Tom"',
        "रावण # a note, too\r\n*muggle*\t\r=Tom",
        'sep=;\r\n"# a note, too";;\r\n"रावण, *muggle*";\'=Tom;\r\n;;',
        '“रावण”\xa0|\u200b*muggle*|"=""=Tom"""',
    ],
)
def test_the_operators_list_is_read_however_it_was_saved(listed, text, encoding):
    listed.write_bytes(text.encode(encoding))
    assert name_check.operators_list() == (["रावण", "*muggle*", "=Tom"], [])


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ("voldemort\nJosé".encode("cp1252"), "Line 2: 'Jos\ufffd' is not used. Some of its letters were lost"),
        ("voldemort\nŁukasz".encode("cp1252", "replace"), "Line 2: '?ukasz' is not used. Some of its letters"),
        (b"#NAME?,voldemort", "Line 1: '#NAME?' is not used. A spreadsheet took an entry for a formula"),
        (b"voldemort\n\n1488", "Line 3: '1488' is not used. An entry needs a letter"),
        (b"voldemort\nJo*s", "Line 2: 'Jo*s' is not used. Only one of"),
    ],
)
def test_a_spoiled_entry_is_left_out_and_named_wherever_the_operator_looks(listed, operator, caplog, saved, said):
    listed.write_bytes(saved)
    assert list(map(fault_in, ["Voldemort", "Jos", "ukasz"])) == [Fault.LISTED, None, None]
    assert said in caplog.text
    assert [message.id for message in checks.run_checks() if said in message.msg] == ["accounts.W001"]
    page = operator.get("/admin/").text
    assert (escape(said) in page, "is read as 1 entry" in page) == (True, True)


@pytest.mark.parametrize("saved", [b"PK\3\4\x14\0\0\0xl/workbook", b"{\\rtf1\\ansi\nArial;\nvoldemort}"])
def test_a_list_that_is_not_plain_text_is_not_used(listed, saved):
    listed.write_bytes(saved)
    assert name_check.operators_list() == (
        [],
        ["It is not plain text, so none of it is used. Save it as text in UTF-8."],
    )


def test_a_list_that_is_misnamed_or_unreadable_is_pointed_out(listed):
    listed.with_suffix(".txt.txt").write_text("voldemort")
    assert "Rename refused-names.txt.txt" in name_check.operators_list().problems[0]
    listed.mkdir()
    assert (fault_in("Asha"), "cannot be read" in name_check.operators_list().problems[0]) == (None, True)


@pytest.mark.parametrize("fault", [Fault.OFFENSIVE, Fault.RESERVED])
def test_every_entry_of_our_own_lists_is_understood(fault):
    assert name_check.built_in_list(fault).problems == []
