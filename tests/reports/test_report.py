import csv
import io
import re
from datetime import date, timedelta

from sevens_out.storage.database import FILE_NAME
from sevens_out.table.table import Table


def test_a_child_is_one_person_across_games_and_days(cli, tmp_path):
    cli.real("Zoë", "--practice", "Zoë=dice", lines=["33", "6", "12", "44", "8", "?"])
    cli("export", "-o", file := tmp_path / "old.json")
    cli("delete", 1, "--with-answers", "--yes")
    file.write_text(re.sub(r'"\d{4}-\d\d-\d\dT', '"2020-01-02T', file.read_text("utf-8")), "utf-8")
    cli("import", file)
    cli.real("Z", "--practice", "Z=dice", lines=["56", "11", "rename Z: ZOË", "1 2"])
    (child,) = cli.json("report")["players"]
    assert (child["asked"], child["slips"]) == (3, {"forgot-to-double": 2})
    assert child["by_kind"]["doubles"] == {"asked": 2, "right_first_time": 0}
    assert [day["asked"] for day in child["by_day"].values()] == [2, 1]
    assert "Zoë: 3 sums" in cli("report", "zoë").stdout
    assert cli.json("report", "--since", "2021-01-01")["players"][0]["asked"] == 1
    assert cli.json("report", "--since", date.today() + timedelta(2)) == {"players": []}
    assert cli.json("report", "--until", "2021-01-01")["players"][0]["asked"] == 2
    assert (
        "Swap them" in cli("report", "--since", "today", "--until", "2021-01-01", status=2).stderr
    )
    assert "not a date" in cli("report", "--since", "soon", status=2).stderr


def test_the_csv_keeps_names_as_text(cli):
    cli.real("=1+1", "--practice", "=1+1=dice", lines=["1 2", "3"])
    (row,) = csv.DictReader(io.StringIO(cli("report", "--csv").stdout))
    assert (row["name"], row["asked"], row["within 10: right_first_time"]) == ("'=1+1", "1", "1")


def test_forget_leaves_no_trace_and_every_score(cli, home, store):
    practising = ("--practice", "Wilhelmna=dice", "--practice", "Bob=dice")
    lines = ["36 34", "9", "rename Wilhelmna: Wilhelmina", "12 34", "3", "55"]
    cli.real("Wilhelmna", "Bob", *practising, lines=lines)
    cli.real("Cy", lines=["join Wilhelmina", "undo", "join Dee", "=9"])
    open_table = Table(store, 1)
    cli("forget", "wilhelmina", lines=["n"])
    assert len(cli.json("report")["players"]) == 2
    cli("forget", "wilhelmina", "--yes")
    assert b"ilhelm" not in (home / FILE_NAME).read_bytes()
    assert [child["name"] for child in cli.json("report")["players"]] == ["Bob"]
    assert cli.totals(1) == {"(forgotten 1)": 29, "Bob": 3}
    assert cli.totals(2) == {"Cy": 9, "Dee": 0}
    assert open_table.refresh().game.players[0].name == "(forgotten 1)"
    assert "No saved game" in cli("forget", "Wilhelmina", "--yes", status=1).stderr


def test_answers_outlive_their_game_unless_that_is_asked(cli):
    for _ in range(2):
        cli.real("Ann", "--practice", "Ann=dice", lines=["36", "9", "21", "4", "3"])
    assert "Kept in the practice records: 2 answers" in cli("delete", 1, "--yes").stdout
    assert cli.json("report")["players"][0]["asked"] == 4
    cli("delete", 2, "--with-answers", "--yes")
    (ann,) = cli.json("report")["players"]
    assert (ann["asked"], ann["slips"]) == (2, {"off-by-one": 1})


def test_the_report_says_how_many_answers_undo_withdrew(cli):
    cli.real("Ann", "--practice", "Ann=dice", lines=["36", "8", "undo", "21", "4", "3", "undo"])
    assert "2 answers were taken back" in cli("report").stdout
    cli("resume", lines=["21", "3"])
    (ann,) = cli.json("report")["players"]
    assert (ann["asked"], ann["slips"], ann["withdrawn"]) == (1, {}, 2)


def test_a_group_has_everyone_in_it_and_a_dated_row_for_each_sum(cli):
    cli("people", "add", "Ann", "Cy", "--group", "2B")
    practising = ("--practice", "Ann=dice", "--practice", "Bob=dice")
    cli.real("Ann", "Bob", *practising, lines=["36", "8", "?", "21", "3", "34", "21", "3"])
    said = cli("report", "--group", "2b").stdout
    assert "Cy: no sums that count" in said
    assert "Bob" not in said
    rows = list(csv.DictReader(io.StringIO(cli("report", "--group", "2B", "--answers").stdout)))
    assert [row.pop("date") for row in rows] == [str(date.today())] * 2
    assert [list(row.values())[1:] for row in rows] == [
        [
            "Ann",
            "'2B",
            "dice",
            "3",
            "6",
            "9",
            "counting-on",
            "none",
            "8",
            "shown",
            "0",
            "off-by-one",
        ],
        ["Ann", "'2B", "dice", "2", "1", "3", "counting-on", "none", "3", "", "1", ""],
    ]
    assert "Nobody is in the group '2C'" in cli("report", "--group", "2C", status=1).stderr


def test_what_to_teach_has_the_childrens_own_sums_and_says_each_thing_once(cli):
    counted_badly = ["21", "3", "13", "4", "45", "8", "9", "14", "5", "15", "6", "24", "5", "6"]
    counted_badly += ["23", "5", "26", "7", "8"]
    for name in ("Ann", "Bo"):
        cli.real(name, "--practice", f"{name}=dice", lines=counted_badly)
    cli.real("Cy", "--practice", "Cy=count", lines=["21", "?"])
    said = cli("report").stdout
    assert re.findall(r"Teach next: (.*) \(", said) == ["Adding to 10", "Counting pips"]
    assert "Bo: 2 + 6 as 7; 2 + 4 as 5; often: off by one" in said


def test_columns_that_were_released_keep_their_places(cli):
    headings = cli("report", "--csv").stdout.strip().split(",")
    assert headings[21:25] == ["subtracted", "other", "withdrawn", "gave-a-number-back"]
