"""Disputes in gin rummy. None changes the score."""

from scoring.rulebook.disputes.interview import Dispute, by_case, noted

REDEAL = "Gather the cards. The same player deals again."

DISPUTES = [
    Dispute(
        "gin.misdeal",
        "The deal went wrong",
        by_case(
            "gin.misdeal",
            "Who dealt?",
            "What went wrong?",
            {
                "A card was face up, or shown in dealing": REDEAL,
                "Wrong dealer, and no upcard yet": "Gather the cards and pass them to the right dealer.",
            },
            {"Wrong dealer, and the upcard is turned": "The deal stands. Play on."},
        ),
    ),
    Dispute(
        "gin.wrong-count",
        "Someone has too many or too few cards",
        by_case(
            "gin.wrong-count",
            "Whose hand is wrong?",
            "When was it found?",
            {
                "Before that player's first draw": REDEAL,
                "Later, in both hands": REDEAL,
                "Later, in one hand": (
                    "It is the opponent's choice whether to deal again. If not, the offender skips a draw (with too "
                    "many) or a discard (with too few), and may not knock until their next turn."
                ),
            },
        ),
    ),
    Dispute(
        "gin.illegal-knock",
        "Someone knocked with too much deadwood",
        noted(
            "gin.illegal-knock",
            "Who knocked?",
            "The knock does not count. The opponent takes the next turn with the offender's cards lying face up.",
        ),
    ),
    Dispute(
        "gin.discard-just-taken",
        "Someone discarded the card just picked up",
        by_case(
            "gin.discard-just-taken",
            "Who discarded it?",
            "Where did the card come from?",
            {"The discard pile": "Take it back and discard another card."},
            {"The stock": "That is allowed. Play on."},
        ),
    ),
    Dispute(
        "gin.forgotten-upcard",
        "Nobody remembers the first upcard",
        noted("gin.forgotten-upcard", "Who took it?", "Whoever picked it up has to say what it was."),
        arises=lambda game: game.rules.oklahoma,
    ),
    Dispute(
        "gin.partner-advice",
        "A player advised a partner",
        by_case(
            "gin.partner-advice",
            "Who gave the advice?",
            "Had the adviser finished, and seen no opponent's hand?",
            {"No": "The advice must stop. Only a finished player who has seen no opponent's hand may give it."},
            {"Yes": "That is allowed. Play on."},
        ),
        arises=lambda game: len(game.players) > game.side_count,
    ),
]
