"""Disputes in five hundred."""

from scoring.games.five_hundred.game import FiveHundred, Hand
from scoring.rulebook.disputes.interview import RESCORED, Dispute, Interview, Verdict, by_case, noted, wrong_score

LEFT_EXPOSED = "The card stays face up and must be played at the first legal chance."
REDEAL = "Gather the cards. The same player deals again."
FORFEIT = (
    "If it was the bidder or a partner, the contract counts as set. "
    "If it was a defender, it counts as made and the defenders score nothing."
)


def revoke(ask: Interview, game: FiveHundred) -> Verdict:
    offender = ask.who("Who did not follow suit?")
    do, cost = "The revoke stands. Play out any tricks left, and enter them all as they fell.", FORFEIT
    if isinstance(hand := ask.entered, Hand):
        do, contract = RESCORED, f"{game.players[hand.bidder]}'s {game.rules.bid_name(hand.bid)}"
        by_bidders = game.side_of(offender) in game.camp(hand)
        cost = f"{contract} counts as {'set' if by_bidders else 'made, and the defenders score nothing'}."
    return ask.choose(
        "When was it noticed?",
        [
            (
                "Before the next lead",
                Verdict(
                    "five-hundred.exposed-card",
                    f"It is no revoke. Take the card back and follow suit. {LEFT_EXPOSED} That binds the bidder too.",
                    offender,
                ),
            ),
            ("Later, but before the next cut", Verdict("five-hundred.revoke", do, offender, cost)),
            (
                "After the cut for the next deal",
                Verdict("five-hundred.revoke", "It is too late to claim it. The hand stands as played."),
            ),
        ],
    )


def wrong_count_in_play(ask: Interview, game: FiveHundred) -> Verdict:
    law = "five-hundred.wrong-count-in-play"
    case = ask.choose(
        "Whose cards are wrong?",
        [
            ("Only defenders'", "defence"),
            ("The bidder's and the discard", "bidder"),
            ("The bidder's and a defender's, or the pack is faulty", "both"),
        ],
    )
    camp = [ask.entered.bidder, *ask.entered.partners] if isinstance(ask.entered, Hand) else []
    if case == "defence":
        bidders = [seat for other in camp for seat in game.sides[game.side_of(other)]]
        do = "The contract stands. The bidder may play on for all ten, and takes any trick a short hand cannot play to."
        cost = "The contract counts as made; defenders score nothing."
        return Verdict(law, do, ask.who("Which defender?", but=bidders), cost)
    if case == "bidder":
        do = "The contract is lost. Play on, to count the defenders' tricks."
        return Verdict(law, do, camp[0] if camp else ask.who("Who is the bidder?"), "The contract counts as set.")
    return Verdict("five-hundred.redeal", REDEAL, ask.who("Who dealt?"))


def bid_out_of_turn(ask: Interview, game: FiveHundred) -> Verdict:
    partners = game.side_count < len(game.players)
    then = "The offender's partner may not bid in this deal." if partners else "The player may still bid in turn."
    return Verdict("five-hundred.bid-out-of-turn", f"The bid is void. {then}", ask.who("Who bid out of turn?"))


def exposed_card(ask: Interview, game: FiveHundred) -> Verdict:
    law = "five-hundred.exposed-card"
    if len(game.players) == 2 or not ask.whether("Does that player have a partner or fellow defender?"):
        return Verdict(law, "Pick it up and play on. With no partner to see it, there is no offence.")
    return Verdict(law, LEFT_EXPOSED, ask.who("Whose card was it?"))


DISPUTES = [
    Dispute("five-hundred.revoke", "Someone did not follow suit", revoke),
    Dispute("five-hundred.wrong-count-in-play", "Wrong number of cards, found in play", wrong_count_in_play),
    Dispute(
        "five-hundred.wrong-count-in-bidding",
        "Wrong number of cards, found in the bidding",
        by_case(
            "five-hundred.wrong-count-in-bidding",
            "Whose hand is wrong?",
            "Which counts are wrong?",
            {
                "Two players'": REDEAL,
                "One player's and the widow (kitty)": (
                    "Another player draws the extra cards from the long one and gives them to the short one. "
                    "The player who had the wrong number stays out of the bidding."
                ),
            },
        ),
    ),
    Dispute(
        "five-hundred.redeal",
        "The deal went wrong",
        by_case(
            "five-hundred.redeal",
            "Who dealt?",
            "What went wrong?",
            {
                "A card was face up, or someone got too many or too few": REDEAL,
                "No cut or an odd pattern, and cards are still to be dealt": REDEAL,
            },
            {"No cut or an odd pattern, and all are dealt": "It is too late to claim a redeal. The deal stands."},
        ),
    ),
    Dispute("five-hundred.bid-out-of-turn", "Someone bid out of turn", bid_out_of_turn),
    Dispute("five-hundred.exposed-card", "A card was dropped, shown or named", exposed_card),
    Dispute(
        "five-hundred.play-out-of-turn",
        "Someone led or played out of turn",
        by_case(
            "five-hundred.play-out-of-turn",
            "Who was out of turn?",
            "What was played?",
            {
                "A lead, and the trick is not complete": (
                    "If the other side wishes, the card is taken back and left exposed. If it was a defender's, the "
                    "bidder can then tell the offender's partner which suit to lead, or forbid the suit shown."
                ),
                "A defender followed out of turn": LEFT_EXPOSED,
            },
            {"The trick is already complete": "The trick stands. Play on."},
        ),
    ),
    Dispute(
        "five-hundred.illegal-information",
        "A hint, or a look at the discard or an old trick",
        noted(
            "five-hundred.illegal-information",
            "Who hinted or looked?",
            "When the offender or their partner next leads, their right-hand neighbour chooses the suit.",
        ),
    ),
    Dispute(
        "five-hundred.wrong-score",
        "The score is wrong",
        wrong_score("five-hundred.wrong-score", "Has a bid been made in the next deal? A pass does not count."),
    ),
]
