"""Disputes in euchre and hasenpfeffer."""

from typing import Any

from scoring.engine.game import AnyGame
from scoring.games.euchre.family import EuchreGame, Hand, Ruling
from scoring.games.euchre.partnership import Euchre
from scoring.games.hasenpfeffer.single import Hand as AuctionHand
from scoring.games.hasenpfeffer.single import Hasenpfeffer
from scoring.rulebook.disputes.interview import RESCORED, Dispute, Interview, Verdict, by_case, wrong_score

WHO_REVOKED = "Who did not follow suit?"
WHEN = "Was it caught before the trick was gathered up, and before that side played again?"
IN_TIME = "Yes, in time"
LEFT_EXPOSED = "The card stays face up, and must be played when the opponents call for it, if that is legal."


def _may_be_alone(game: AnyGame) -> bool:
    return not isinstance(game, Hasenpfeffer) or game.lone_and_forced_bids


def _corrected(offender: int, game: AnyGame) -> Verdict:
    do = "It is no revoke. Take the card back and follow suit."
    if len(game.players) > 2:
        do += f" {LEFT_EXPOSED}"
        if _may_be_alone(game):
            do += " A player with no partner in this deal just picks it up."
    return Verdict("euchre.exposed-card", do, offender)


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
        return _corrected(offender, game)
    points = game.revoke_cost(Ruling(law="euchre.revoke", offender=offender, **facts))
    return Verdict(
        "euchre.revoke",
        "Claimed before the next cut, the revoke stands: the deal is over, and its tricks score nothing.",
        offender,
        f"The opponents gain {points}, or the offenders lose {points} instead.",
        {f"The opponents gain {points}": facts, f"The offenders lose {points}": facts | {"remedy": "deduct"}},
    )


def table_talk(ask: Interview, game: Euchre) -> Verdict:
    law, offender = "euchre.table-talk", ask.who("Who gave the hint?")
    if game.side_of(offender) in game.warned if ask.named else ask.whether("Has that side been warned before?"):
        cost = f"The other side gains {game.table_talk_points}."
        return Verdict(law, "That side has had its warning, so the deal is over.", offender, cost)
    return Verdict(law, "This is that side's one warning, and play goes on. Another time ends the deal.", offender)


def revoke_at_auction(ask: Interview, game: AnyGame) -> Verdict:
    offender = ask.who(WHO_REVOKED)
    if ask.whether(WHEN, IN_TIME, "No, too late"):
        return _corrected(offender, game)
    if isinstance(hand := ask.entered, AuctionHand):
        by_bidders = game.side_of(offender) == game.side_of(hand.bidder)
        fate = "is set back" if by_bidders else "counts as made, and the defenders score nothing"
        cost = f"{game.players[hand.bidder]}'s bid of {hand.bid} {fate}."
        return Verdict("hasenpfeffer.revoke", RESCORED, offender, cost)
    return Verdict(
        "hasenpfeffer.revoke",
        "The revoke stands. Play out any tricks left, and enter them all as they fell.",
        offender,
        "Bidders who revoke are set back. If the defenders revoke, they score nothing and the bid counts as made.",
    )


def exposed_card(ask: Interview, game: AnyGame) -> Verdict:
    law = "euchre.exposed-card"
    if len(game.players) == 2 or (
        _may_be_alone(game) and not ask.whether("Does that player have a partner in this deal?")
    ):
        return Verdict(law, "Pick it up and play on. With no partner to see it, there is no penalty.")
    return Verdict(law, LEFT_EXPOSED, ask.who("Whose card was it?"))


def call_out_of_turn(ask: Interview, game: AnyGame) -> Verdict:
    silenced = "That player may not call," if len(game.players) == game.side_count else "Neither partner may call,"
    cases = {
        "It was out of turn": "Go back to the player whose turn it was. Nobody loses a turn.",
        "That player had already passed": f"{silenced} unless the opponents let the call stand.",
    }
    if isinstance(game, EuchreGame):
        cases["It named the suit turned down"] = "The call counts as a pass. The next player speaks."
    return by_case("euchre.call-out-of-turn", "Who called?", "What was wrong with the call?", cases)(ask, game)


def misdeal(ask: Interview, game: AnyGame) -> Verdict:
    turns_up = isinstance(game, EuchreGame)
    early, late = (
        ("no card turned up yet", "the card is turned up") if turns_up else ("no bid yet", "bidding has begun")
    )
    cases = {
        "The cards were dealt wrongly": "Gather the cards. The same player deals again.",
        f"Wrong dealer, and {early}": "Gather the cards and pass them to the right dealer.",
    }
    excused = {f"Wrong dealer, and {late}": "The deal stands. Play on."}
    return by_case("euchre.misdeal", "Who dealt?", "What went wrong?", cases, excused)(ask, game)


def scored_wrongly(ask: Interview, game: AnyGame) -> Verdict:
    limit = "card been turned up" if isinstance(game, EuchreGame) else "bidding begun"
    return wrong_score("euchre.wrong-score", f"Has the next deal's {limit}?")(ask, game)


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
    Dispute("euchre.exposed-card", "A card was dropped or shown, or two were played", exposed_card),
    Dispute("euchre.call-out-of-turn", "Someone called or bid wrongly", call_out_of_turn),
    Dispute("euchre.misdeal", "The deal went wrong", misdeal),
    Dispute("euchre.wrong-score", "The score is wrong", scored_wrongly),
]
