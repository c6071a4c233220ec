import assert from "node:assert/strict";
import test from "node:test";

import { OVERTAKEN, REST } from "../../../src/sevens_out/pages/static/entries.js";
import { EntryShelf } from "../../../src/sevens_out/pages/static/entry-shelf.js";
import { World } from "./world.js";

function atATable() {
  const world = new World();
  const tab = world.open();
  const saved = () => world.game.saved.map(({ move, rolls, total }) => rolls ?? total ?? move);
  return { world, game: world.game, tab, entries: tab.entries, saved };
}

for (const [choice, rolls] of [["insist", ["4 6", "4 6", "1 2"]], ["drop", ["4 6", "1 2"]]]) {
  test(`a roll repeated in a stall keeps its place until a person says ${choice}`, () => {
    const { world, tab, entries, saved } = atATable();
    tab.roll("4 6");
    world.time += 2000;
    tab.roll("4 6", "1 2");
    tab.send();
    assert.deepEqual(saved(), ["4 6"]);
    entries[choice](entries.doubted);
    tab.send();
    assert.deepEqual(saved(), rolls);
  });
}

test("a roll waits for the sum that the one before it opened, and then follows", () => {
  const { tab, entries, saved } = atATable();
  tab.roll("2 3", "4 6");
  tab.send();
  assert.equal(entries.held.why, "sum");
  entries.type("answer", "5");
  entries.enter("answer");
  tab.send();
  assert.deepEqual(saved(), ["2 3", "answer", "4 6"]);
});

test("an answer given again in a tab that has fallen behind is not carried to the next sum", () => {
  const { world, game, tab, entries, saved } = atATable();
  tab.roll("2 3", "2 3");
  tab.send();
  const behind = world.open();
  entries.press({ move: "answer", answer: 5 });
  const answer = behind.entries.next();
  tab.hear(answer, game.reply(answer.values));
  behind.entries.look();
  assert.ok(behind.entries.press({ move: "answer", answer: 5 }));
  behind.hear(answer, game.reply(answer.values));
  tab.send();
  assert.deepEqual([saved(), game.asking], [["2 3", "answer", "2 3"], true]);
});

test("a roll refused for want of a seat follows the seat", () => {
  const { game, tab, entries, saved } = atATable();
  game.yours = false;
  tab.roll("4 6");
  tab.send();
  assert.equal(entries.may("dice"), false);
  entries.press({ move: "sit" });
  tab.send();
  assert.deepEqual(saved(), ["sit", "4 6"]);
});

test("a closed tab's rolls are entered before the other's", () => {
  const { world, tab, saved } = atATable();
  world.open().roll("4 6", "1 2");
  tab.roll("5 5");
  tab.send();
  assert.deepEqual(saved(), ["4 6", "1 2", "5 5"]);
});

for (const move of ["dice", "total"]) {
  test(`Undo clears what is half typed of ${move}, and only then takes a move back`, () => {
    const { tab, entries, saved } = atATable();
    entries.type(move, "5");
    entries.press({ move: "undo" });
    tab.send();
    assert.deepEqual([entries.typed(move), saved()], ["", []]);
    entries.press({ move: "undo" });
    tab.send();
    assert.deepEqual(saved(), ["undo"]);
  });
}

test("a total outlasts a join and its own device's entries, but not another's move", () => {
  const { game, tab, entries } = atATable();
  tab.roll("3 4");
  entries.type("total", "9");
  tab.send();
  game.somebodyJoins();
  tab.show();
  assert.equal(entries.typed("total"), "9");
  game.anotherDeviceMoves();
  tab.show();
  assert.equal(entries.typed("total"), "");
  assert.deepEqual(entries.waiting.map(({ values, refusal }) => [values.total, refusal]), [["9", OVERTAKEN]]);
});

test("a mistyped total goes back to be corrected", () => {
  const { tab, entries, saved } = atATable();
  entries.type("total", "1");
  entries.enter("total");
  tab.send();
  entries.type("total", `${entries.typed("total")}2`);
  entries.enter("total");
  tab.send();
  assert.deepEqual([saved(), entries.waiting], [["12"], []]);
});

test("what the game puts under the finger takes no tap 0.7 s later", () => {
  const { world, game, tab, entries } = atATable();
  entries.inReach(["roll", "undo"]);
  world.time += REST.doubleTap;
  assert.equal(entries.takesATap("roll", "roll"), true);
  game.anotherDeviceMoves();
  game.asking = true;
  tab.show();
  entries.inReach(["choice", "undo"]);
  world.time += 700;
  assert.deepEqual([entries.takesATap("choice", "answer"), entries.takesATap("undo", "undo")], [false, true]);
  world.time += entries.nextRestEnds;
  assert.equal(entries.takesATap("choice", "answer"), true);
});

test("a key rests after its own tap, and its neighbours don't", () => {
  const { entries } = atATable();
  entries.press({ move: "dice", rolls: "4 6" }, { control: "4 6" });
  assert.deepEqual([entries.takesATap("4 6", "dice"), entries.takesATap("1 2", "dice")], [false, true]);
});

test("an entry that was saved stays gone, though a tab that has fallen behind puts it back", () => {
  const [shelf, behind] = [new EntryShelf("/games/1"), new EntryShelf("/games/1")];
  const [saved, next] = [1, 2].map((number) => ({ madeAt: number, values: { move: "dice", sender: "tab", number } }));
  shelf.put(saved);
  shelf.put(next);
  shelf.remove(saved);
  behind.put({ ...saved, refusal: "moved on" });
  assert.deepEqual(shelf.all(), [next]);
});
