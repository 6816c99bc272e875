"""Where the table is in the deck, as far as the box can estimate it."""

from msgspec import Struct

# The box gives notice this many cards before the pile ends. It is more than a very good turn
# uses, so that the notice always comes at least one turn ahead.
NOTICE_CARDS = 25


class Deck(Struct, frozen=True):
    """Cards with a prompt on each face. The pile is played through, and then turned over once."""

    cards: int
    used: int  # prompts, counting both times through

    @property
    def prompts(self) -> int:
        return 2 * self.cards

    @property
    def is_used_up(self) -> bool:
        return self.used >= self.prompts

    @property
    def is_turned_over(self) -> bool:
        return self.used >= self.cards

    @property
    def left_in_pile(self) -> int:
        return max(0, (self.prompts if self.is_turned_over else self.cards) - self.used)

    @property
    def is_running_low(self) -> bool:
        return self.left_in_pile <= NOTICE_CARDS
