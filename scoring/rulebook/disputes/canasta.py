"""Disputes in canasta and its relatives."""

from typing import Any

from scoring.games.canasta.family import SHORT_MELD, CanastaGame
from scoring.rulebook.disputes.interview import Dispute, Interview, Verdict, by_case, noted


def hidden_red_three(ask: Interview, game: CanastaGame[Any]) -> Verdict:
    law = "canasta.hidden-red-three"
    offender = ask.who("Who held it?")
    if not ask.whether("Did that player have a turn in which to lay it down?"):
        return Verdict(law, "There is no penalty: the deal ended before it could be laid down.")
    do = "Do not count it with the red threes laid down. Make this ruling once for each such card."
    return Verdict(law, do, offender, f"The side loses {game.fines[law]}.")


def false_question(ask: Interview, game: CanastaGame[Any]) -> Verdict:
    law = "canasta.false-going-out-question"
    offender = ask.who("Who asked?")
    if not ask.whether("Is it proved that the player could not go out?"):
        return Verdict(law, "Without proof there is no penalty. Play on.")
    return Verdict(law, "Take the penalty and play on.", offender, f"The side loses {game.fines[law]}.")


def short_first_meld(ask: Interview, game: CanastaGame[Any]) -> Verdict:
    stands = ask.choose(
        "Where do things stand?",
        [
            ("The player can add enough cards", "Add cards until the minimum is reached, and play on."),
            ("The player cannot", None),
            ("An opponent has already drawn", "It was noticed too late, so the meld stands."),
        ],
    )
    if stands:
        return Verdict(SHORT_MELD, stands)
    cost = f"The side's minimum rises by {game.short_meld_rise} for this deal."
    return Verdict(SHORT_MELD, "Take all the cards back into the hand.", ask.who("Who melded?"), cost)


def exposed_card(ask: Interview, game: CanastaGame[Any]) -> Verdict:
    law = "canasta.exposed-card"
    if game.side_count == len(game.players):
        return Verdict(law, "Pick it up and play on. With no partner to see it, there is no offence.")
    do = "Leave it face up, and meld it or make it the next discard. Several such cards go one a turn."
    return Verdict(law, do, ask.who("Whose card was it?"))


DISPUTES = [
    Dispute("canasta.hidden-red-three", "A red three was left in hand", hidden_red_three),
    Dispute("canasta.false-going-out-question", "Someone asked to go out and could not", false_question),
    Dispute(SHORT_MELD, "A first meld was below the minimum", short_first_meld),
    Dispute(
        "canasta.too-many-cards",
        "Someone has too many cards",
        noted("canasta.too-many-cards", "Who?", "Skip the draw, but discard, until the hand is the right size."),
    ),
    Dispute(
        "canasta.discard-without-drawing",
        "Someone discarded without drawing",
        by_case(
            "canasta.discard-without-drawing",
            "Who discarded?",
            "Has the next player drawn?",
            {"Not yet": "The others may insist that the offender draw from the stock now."},
            {"Yes": "It was noticed too late. Play on."},
        ),
    ),
    Dispute(
        "canasta.exposed-stock-card",
        "A card of the stock was seen",
        noted(
            "canasta.exposed-stock-card",
            "Who was drawing?",
            "Show it to everyone and put it back. Whoever draws next is entitled to shuffle the stock first.",
        ),
    ),
    Dispute("canasta.exposed-card", "A card was dropped or shown", exposed_card),
    Dispute(
        "canasta.misdeal",
        "The deal went wrong",
        by_case(
            "canasta.misdeal",
            "Who dealt?",
            "What went wrong?",
            {"A card was shown in dealing": "Gather the cards and deal again."},
            {"The wrong player dealt": "The deal stands. Play on."},
        ),
    ),
]
