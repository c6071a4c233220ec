"""The sums that a game is made of."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from sevens_out.rules.errors import UnreadableError, quoted


class Step(StrEnum):
    """Where in a game a sum comes from, in the order in which a roll's sums are asked."""

    DICE = "dice"
    SEVEN = "seven"  # the pips of a 7, before anybody says what it is
    TURN = "turn"  # the turn so far, and this roll
    TOTAL = "total"  # the total so far, and this roll
    SO_FAR = "so-far"  # the total before this turn, and the turn so far
    NEXT_TEN = "next-ten"  # from the turn so far
    GAME = "game"  # the total before this turn, and the whole turn
    TO_WIN = "to-win"
    LEAD = "lead"  # from one player's total to another's

    @property
    def is_of_pips(self) -> bool:
        return self in (Step.DICE, Step.SEVEN)

    @property
    def is_a_gap(self) -> bool:
        return self in (Step.NEXT_TEN, Step.TO_WIN, Step.LEAD)


SCORING_STEPS = (Step.DICE, Step.TURN, Step.GAME)  # all that keeping the score needs


class Level(StrEnum):
    """`auto` follows the ladder. The others always ask the same steps, as scripts expect."""

    COUNT = "count"  # the pips alone, for a child who can't read yet
    DICE = "dice"
    TURN = "turn"
    GAME = "game"
    ALL = "all"
    AUTO = "auto"

    def asks(self, step: Step) -> bool:
        if self is Level.COUNT:
            return step is Step.DICE
        if self is Level.ALL:
            return step in SCORING_STEPS
        return self is Level.AUTO or self.value == step.value


OFF = "off"


def read_level(text: str) -> Level | None:
    word = text.strip().casefold()
    if word not in (*Level, OFF):
        raise UnreadableError(
            "{typed} is not a level. Use count, dice, turn, game, all, auto or off.",
            typed=quoted(text),
        )
    return None if word == OFF else Level(word)


class Kind(StrEnum):
    """How a teacher sorts sums. The values are keys in JSON and CSV, not labels."""

    WITHIN_10 = "within 10"
    CROSSING_TEN = "crossing ten"
    DOUBLES = "doubles"
    NO_CARRY = "without a carry"
    CARRY = "with a carry"


class SumSkill(StrEnum):
    """What a sum needs, roughly in the order that it is learned. These are keys too."""

    COUNTING_ON = "counting-on"
    DOUBLES = "doubles"
    PAIRS_TO_TEN = "pairs-to-ten"
    NEAR_DOUBLES = "near-doubles"
    CROSSING_TEN = "crossing-ten"
    DOUBLING_A_SUM = "doubling-a-sum"
    TWO_DIGITS = "two-digits"
    TWO_DIGITS_CARRY = "two-digits-carry"
    THREE_DIGITS = "three-digits"
    THREE_DIGITS_CARRY = "three-digits-carry"


@dataclass(frozen=True, slots=True)
class Sum:
    step: Step
    left: int
    right: int
    answer: int  # for a double, more than left + right; for a gap, from left up to right
    part_of: tuple[int, int] | None = None  # the larger sum, whose rest the game does

    @property
    def doubled(self) -> bool:
        return self.answer > self.left + self.right

    @property
    def is_a_gap(self) -> bool:
        return self.step.is_a_gap

    @property
    def addends(self) -> tuple[int, int]:
        """The two numbers that make the total. For a double, the dice's sum twice."""
        if self.is_a_gap:
            return self.left, self.answer
        return (self.left + self.right,) * 2 if self.doubled else (self.left, self.right)

    @property
    def total(self) -> int:
        return self.right if self.is_a_gap else self.answer

    @property
    def written(self) -> str:
        """With a question mark for the answer."""
        if self.is_a_gap:
            return f"{self.left} + ? = {self.right}"
        pair = f"{self.left} + {self.right}"
        return f"({pair}) × 2 = ?" if self.doubled else f"{pair} = ?"

    @property
    def columns(self) -> list[tuple[int, int]]:
        """The addends' digits in pairs, ones first."""
        top, bottom = (map(int, reversed(str(number))) for number in self.addends)
        return list(zip_longest(top, bottom, fillvalue=0))

    @property
    def kind(self) -> Kind:
        if self.doubled:
            return Kind.DOUBLES
        if self.total <= 10:
            return Kind.WITHIN_10
        if max(self.addends) < 10:
            return Kind.CROSSING_TEN
        return Kind.CARRY if self.carries else Kind.NO_CARRY

    @property
    def carries(self) -> bool:
        return any(a + b > 9 for a, b in self.columns)

    @property
    def skill(self) -> SumSkill:
        smaller, larger = sorted(self.addends)
        if self.doubled:
            return SumSkill.DOUBLING_A_SUM
        if self.total >= 100:
            return SumSkill.THREE_DIGITS_CARRY if self.carries else SumSkill.THREE_DIGITS
        if larger >= 10:
            return SumSkill.TWO_DIGITS_CARRY if self.carries else SumSkill.TWO_DIGITS
        if smaller == larger:
            return SumSkill.DOUBLES
        if self.total >= 10:
            return SumSkill.PAIRS_TO_TEN if self.total == 10 else SumSkill.CROSSING_TEN
        return SumSkill.NEAR_DOUBLES if larger - 1 == smaller > 1 else SumSkill.COUNTING_ON

    @property
    def just_the_pips(self) -> "Sum":
        """For a double, the sum before the game doubles it."""
        return replace(self, answer=self.left + self.right) if self.doubled else self
