// About how long a game takes. The rolls are a fit to simulated games, and the seconds a guess.

const TURNS = { standard: { points: 42, rolls: 6 }, noDoubles: { points: 35, rolls: 6 }, push: { points: 17, rolls: 4 } };
const SECONDS = { roll: 3, realDice: 3, sum: 8 };

/**
 * @typedef {object} Game
 * @property {number} players
 * @property {number} target
 * @property {boolean} [equalTurns]
 * @property {boolean} [noDoubles]
 * @property {boolean} [push]
 */

/** @param {Game} game */
export function rollsIn({ players, target, equalTurns, noDoubles, push }) {
  const turn = TURNS[push ? "push" : noDoubles ? "noDoubles" : "standard"];
  const alone = target / turn.points;
  // The luckiest of several gets there sooner.
  const rounds = 1 + alone / (1 + (1.3 * Math.log(players)) / Math.sqrt(alone));
  return turn.rolls * (players * rounds - (equalTurns ? 0 : 0.7 * players));
}

/**
 * @param {Game} game
 * @param {{realDice: boolean, withSums: number}} how the share of the rolls that bring a sum
 */
export function minutesFor(game, { realDice, withSums }) {
  const minutes = (rollsIn(game) * (SECONDS.roll + (realDice ? SECONDS.realDice : 0) + withSums * SECONDS.sum)) / 60;
  return minutes < 10 ? Math.max(Math.round(minutes), 1) : 5 * Math.round(minutes / 5);
}
