"""From what happened, through the few questions that matter, to a ruling."""

from scoring.engine.game import AnyGame
from scoring.rulebook.disputes import canasta, euchre, five_hundred, gin
from scoring.rulebook.disputes.interview import Dispute, Question, Verdict

__all__ = ["Dispute", "Question", "Verdict", "disputes_in"]

_DISPUTES = [*euchre.DISPUTES, *five_hundred.DISPUTES, *gin.DISPUTES, *canasta.DISPUTES]


def disputes_in(game: AnyGame) -> dict[str, Dispute]:
    """The disputes that can arise at this table, the commonest first."""
    order = list(game.laws)
    arising = [dispute for dispute in _DISPUTES if dispute.law in order and dispute.arises(game)]
    return {dispute.law: dispute for dispute in sorted(arising, key=lambda dispute: order.index(dispute.law))}
