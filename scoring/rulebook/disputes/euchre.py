"""Disputes in euchre and hasenpfeffer."""

from typing import Any

from scoring.engine.game import AnyGame
from scoring.games.euchre.family import EuchreGame, Hand, Ruling
from scoring.games.euchre.partnership import Euchre
from scoring.rulebook.disputes.interview import Dispute, Interview, Verdict, by_case, wrong_score

WHO_REVOKED = "Who did not follow suit?"
WHEN = "Was it caught before the trick was gathered up, and before that side played again?"
IN_TIME = "Yes, in time"
LEFT_EXPOSED = "The card stays face up, and the opponents may call for it whenever it can legally be played."


def _corrected(offender: int) -> Verdict:
    return Verdict(
        "euchre.exposed-card",
        f"It is no revoke. Take the card back and follow suit. {LEFT_EXPOSED}",
        offender,
    )


def _how_it_stood(ask: Interview, game: EuchreGame) -> dict[str, Any] | None:
    """What the revoke's price depends on. None if it was caught in time."""
    if isinstance(ask.entered, Hand):
        return {"lone": ask.entered.lone, "maker": ask.entered.maker, "partner": ask.entered.partner}
    too_late: list[tuple[str, dict[str, Any]]] = [("No, too late", {})]
    if game.partnerships:
        too_late.append(("No, and it was a lone hand", {"lone": True}))
    elif game.side_count > 2 and ask.named:
        too_late = [(label, {"maker": seat}) for label, seat in ask.seats("No, and {} made trumps")]
    facts = ask.choose(WHEN, [(IN_TIME, None), *too_late])
    if facts and game.calls_partner:
        partners = [*ask.seats(but=[facts["maker"]]), ("Nobody: the maker was alone", None)]
        facts |= {"partner": ask.choose("Who held the called card?", partners)}
    return facts


def revoke(ask: Interview, game: EuchreGame) -> Verdict:
    offender = ask.who(WHO_REVOKED)
    facts = _how_it_stood(ask, game)
    if facts is None:
        return _corrected(offender)
    points = game.revoke_cost(Ruling(law="euchre.revoke", offender=offender, **facts))
    return Verdict(
        "euchre.revoke",
        "Claimed before the next cut, the revoke stands: the deal is over, and its tricks score nothing.",
        offender,
        f"The opponents gain {points}, or the offenders lose {points} instead.",
        {f"The opponents gain {points}": facts, f"The offenders lose {points}": facts | {"remedy": "deduct"}},
    )


def table_talk(ask: Interview, game: Euchre) -> Verdict:
    return Verdict(
        "euchre.table-talk",
        "The first time, the side is warned and play goes on. Any later time, the deal is over.",
        ask.who("Who gave the hint?"),
        f"Nothing for a warning. After that, {game.table_talk_points} to the other side each time.",
    )


def revoke_at_auction(ask: Interview, game: AnyGame) -> Verdict:
    offender = ask.who(WHO_REVOKED)
    if ask.whether(WHEN, IN_TIME, "No, too late"):
        return _corrected(offender)
    return Verdict(
        "hasenpfeffer.revoke",
        "The revoke stands. Play the deal out and enter the tricks as they fell.",
        offender,
        "Bidders who revoke are set back. If the defenders revoke, they score nothing and the bid counts as made.",
    )


DISPUTES = [
    Dispute("euchre.revoke", "Someone did not follow suit", revoke),
    Dispute("hasenpfeffer.revoke", "Someone did not follow suit", revoke_at_auction),
    Dispute("euchre.table-talk", "Partners signalled or hinted", table_talk),
    Dispute(
        "euchre.lead-out-of-turn",
        "Someone led out of turn",
        by_case(
            "euchre.lead-out-of-turn",
            "Who led?",
            "What do the opponents choose?",
            {
                "Treat the card as exposed": f"The right player leads. {LEFT_EXPOSED}",
                "Name the suit to be led": "Take the card back. The opponents name the suit that side must next lead.",
            },
        ),
    ),
    Dispute(
        "euchre.exposed-card",
        "A card was dropped or shown, or two were played",
        by_case(
            "euchre.exposed-card",
            "Whose card was it?",
            "Was that player playing alone?",
            {"No": LEFT_EXPOSED},
            {"Yes": "Pick it up and play on. A lone player has no partner to help, so there is no penalty."},
        ),
    ),
    Dispute(
        "euchre.call-out-of-turn",
        "Someone called trumps wrongly",
        by_case(
            "euchre.call-out-of-turn",
            "Who called?",
            "What was wrong with the call?",
            {
                "It was out of turn": "Go back to the player whose turn it was. Nobody loses a turn.",
                "It named the suit turned down": "The call counts as a pass. The next player speaks.",
                "That player had already passed": "The partner may not call either, unless the opponents let it stand.",
            },
        ),
    ),
    Dispute(
        "euchre.misdeal",
        "The deal went wrong",
        by_case(
            "euchre.misdeal",
            "Who dealt?",
            "What went wrong?",
            {
                "The cards were dealt wrongly": "Gather the cards. The same player deals again.",
                "Wrong dealer, and no card turned up yet": "Gather the cards and pass them to the right dealer.",
            },
            {"Wrong dealer, and the card is turned up": "The deal stands. Play on."},
        ),
    ),
    Dispute(
        "euchre.wrong-score",
        "The score is wrong",
        wrong_score("euchre.wrong-score", "Has the next deal's card been turned up, or its bidding begun?"),
    ),
]
