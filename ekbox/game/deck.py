"""Where the table is in the deck, as far as the box can estimate it."""

from msgspec import Struct

# More than a very good turn uses, so that no turn jumps over the notice.
NOTICE_CARDS = 25


class Deck(Struct, frozen=True):
    cards: int
    used: int

    @property
    def prompts(self) -> int:
        return 2 * self.cards

    @property
    def is_used_up(self) -> bool:
        return self.used >= self.prompts

    is_spent = is_used_up

    @property
    def is_turned_over(self) -> bool:
        return self.used >= self.cards

    @property
    def left_in_pile(self) -> int:
        return max(0, (self.prompts if self.is_turned_over else self.cards) - self.used)

    @property
    def is_running_low(self) -> bool:
        return self.left_in_pile <= NOTICE_CARDS
