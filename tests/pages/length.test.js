import assert from "node:assert/strict";
import test from "node:test";

import { minutesFor, rollsIn } from "../../src/sevens_out/pages/static/length.js";

// Players, target, equal turns, and the mean rolls of simulated games.
const SIMULATED = [[2, 100, false, 21], [3, 100, false, 25], [4, 100, false, 28], [2, 200, true, 54], [3, 200, true, 70], [4, 200, true, 85], [2, 500, false, 121], [4, 500, false, 205]];

test("the rolls of a game are guessed to within a fifth", () => {
  for (const [players, target, equalTurns, rolls] of SIMULATED) {
    assert.ok(Math.abs(rollsIn({ players, target, equalTurns }) / rolls - 1) < 0.2, `${players} to ${target}`);
  }
});

test("two children and a parent are told ten minutes", () => {
  assert.equal(minutesFor({ players: 3, target: 200, equalTurns: true }, { realDice: false, withSums: 2 / 3 }), 10);
});
