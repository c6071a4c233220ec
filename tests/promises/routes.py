"""The released routes and moves, as docs/browser.md lists them."""

from typing import NamedTuple


class Route(NamedTuple):
    method: str
    path: str
    open_to: str
    fields: str  # after "form:", they are JSON in the query, and the body is a file
    reply: str  # a kind, or the keys of a JSON object; those with ? may be left out


GROUPS = {
    "RULES": "target equal_turns no_doubles push_your_luck",
    "CHOICES": "RULES dice level everyone_adds focus up_to",
    "READING": "encoding sheet heading column-N scores players",
    "ENTRY": "sender number",
    "PERIOD": "since until lesson",
}
_NEW_GAME = "names computers skill roll_for_first practice levels first_looks looks short shared"
_NEW_GAME += " CHOICES ENTRY"
_WORKSHEETS = "form: level stage paper for group copies seed RULES READING"
_ON_THE_SERVER = [
    ("GET", "/j", "anyone", "code", "redirect"),
    ("GET", "/J", "anyone", "code", "redirect"),
    ("GET", "/j/{code}", "anyone", "", "redirect"),
    ("GET", "/J/{code}", "anyone", "", "redirect"),
    ("GET", "/static/{file}", "anyone", "", "file"),
    ("GET", "/", "guests", "page", "page"),
    ("GET", "/changes", "guests", "window", "stream"),
    ("GET", "/rules", "guests", "game", "page"),
    ("GET", "/grown-ups", "host", "", "page"),
    ("GET", "/odds", "guests", "target players scores turn", "page"),
    ("POST", "/games", "guests", _NEW_GAME, "go"),
    ("GET", "/games/{id}", "guests", "rounds look invite", "page"),
    ("GET", "/games/{id}/more", "guests", "", "page"),
    ("GET", "/games/{id}/chart", "guests", "", "page"),
    ("GET", "/games/{id}/events", "guests", "rounds window", "stream"),
    ("POST", "/games/{id}/moves", "guests", "move ENTRY", "saved? update? go?"),
    ("POST", "/games/{id}/sheet", "guests", "form: paper", "PDF"),
    ("POST", "/games/{id}/again", "host", "ENTRY", "go"),
    ("POST", "/games/{id}/share", "host", "shared show_code", "go"),
    ("POST", "/games/{id}/delete", "host", "with_answers", "go"),
    ("GET", "/games/{id}/export.json", "host", "", "export"),
    ("GET", "/games/{id}/export.csv", "host", "semicolons", "CSV"),
    ("GET", "/export.json", "host", "", "export"),
    ("POST", "/export.json", "host", "", "export"),
    ("POST", "/import", "host", "form: with_erased RULES READING", "go? notice?"),
    ("POST", "/import/hand-ins", "host", "form: files ask is-ID name-ID", "html"),
    ("POST", "/read/names", "host", "form: ask group READING", "html asTyped"),
    ("POST", "/read/grid", "host", "form: RULES READING", "html asTyped"),
    ("GET", "/people", "host", "", "page"),
    ("POST", "/people", "host", "form: group level ask is-N name-N gone READING", "go"),
    ("POST", "/people/change", "host", "id name group level piece colour", "go"),
    ("POST", "/people/move", "host", "from ids to", "go"),
    ("POST", "/people/merge", "host", "id into", "go"),
    ("POST", "/people/forget", "host", "id name group", "go"),
    ("POST", "/practice/forget", "host", "id name", "go"),
    ("GET", "/practice", "host", "PERIOD group", "page"),
    ("GET", "/practice/children/{id}", "host", "PERIOD group", "page"),
    ("GET", "/practice.csv", "host", "PERIOD group semicolons", "CSV"),
    ("GET", "/practice/answers.csv", "host", "PERIOD group semicolons", "CSV"),
    ("GET", "/stats", "host", "", "page"),
    ("GET", "/print", "host", "group stage", "page"),
    ("POST", "/print/sheet", "host", "form: names paper each_roll group stage RULES", "PDF"),
    ("POST", "/print/worksheet", "host", _WORKSHEETS, "PDF"),
    ("GET", "/invite", "host", "", "page"),
    ("POST", "/invite/code", "host", "dismiss", "go"),
    ("POST", "/invite/address", "host", "address", "go"),
    ("POST", "/invite/settings", "host", "CHOICES", "notice"),
    ("GET", "/lesson", "host", "group focus", "page"),
    ("GET", "/lesson/board", "host", "", "page"),
    ("POST", "/lesson/teams", "host", "stage ENTRY", "go"),
    ("POST", "/lesson/deal", "host", "group absent tablets tables places", "html"),
    ("POST", "/lesson", "host", "group absent tablets size tables places CHOICES", "go"),
    ("POST", "/lesson/games/{id}/sit", "guests", "seats", "go"),
    ("POST", "/lesson/games/{id}/absent", "host", "seat", "go"),
    ("POST", "/lesson/late", "host", "id", "go"),
    ("POST", "/lesson/end", "host", "", "go"),
]
_IN_THE_LINK_APP = [
    ("GET", "/lesson", "link app", "CHOICES", "page"),
    ("GET", "/lesson/play", "link app", "CHOICES", "page"),
    ("POST", "/lesson/play", "link app", "names here ENTRY", "go"),
    ("POST", "/lesson/hand-in", "link app", "", "export"),
    ("POST", "/lesson/handed-in", "link app", "", "go"),
]
SERVER_ROUTES = [Route(*row) for row in _ON_THE_SERVER]
LINK_APP_ROUTES = [Route(*row) for row in _IN_THE_LINK_APP]

MOVES = {
    "roll": "revision",
    "auto": "revision",
    "dice": "revision rolls",
    "total": "revision total",
    "bank": "revision",
    "answer": "revision answer",
    "show": "revision",
    "skip": "revision",
    "fix": "revision round seat rolls total",
    "undo": "revision",
    "join": "name dice",
    "leave": "seat",
    "rename": "seat name why",
    "practice": "seat level",
    "sit": "seat confirmed",
    "stand": "seat",
    "pace": "quick",
    "rematch": "",
}
UPDATE = (
    "revision since yours asking atRisk finished current practice counting "
    "roster trouble rematch rematchUrl "
    "parts steps say sound handOver seats"
)
