"""What each button on a referee's page does. One that no longer applies does nothing."""

from collections.abc import Mapping

from scoring.web.referees.inquiry import Inquiry
from scoring.web.referees.steps import Choice, Step, Tray


def after_tap(inquiry: Inquiry, tap: Mapping[str, str]) -> Inquiry:
    step = inquiry.asking
    if "open" in tap:
        return inquiry.saying({"at": [tap["open"]]})
    if isinstance(step, Choice) and tap.get("pick") in step.options:
        return _move_on(inquiry.saying({step.name: [tap["pick"]]}), step)
    if isinstance(step, Tray) and "card" in tap:
        return _tap_card(inquiry, step, tap["card"])
    if isinstance(step, Tray) and "back" in tap:
        return inquiry.saying({step.name: [code for n, code in enumerate(step.values) if str(n) != tap["back"]]})
    return _move_on(inquiry, step) if step and "done" in tap else inquiry


def _tap_card(inquiry: Inquiry, tray: Tray, code: str) -> Inquiry:
    """A second tap takes a card back, unless the pack has more like it."""
    if code in tray.values and inquiry.copies[code] == 1:
        return inquiry.saying({tray.name: [other for other in tray.values if other != code]})
    if not inquiry.left[code] or (tray.full and tray.most > 1):
        return inquiry
    name = inquiry.tray_for(code, tray)
    kept = tray.values if name == tray.name and not tray.full else []
    inquiry = inquiry.saying({name: [*kept, code], "at": [name]})
    step = inquiry.asking
    return _move_on(inquiry, step) if isinstance(step, Tray) and (step.full or inquiry.decided) else inquiry


def _move_on(inquiry: Inquiry, answered: Step) -> Inquiry:
    """To the next step with nothing in it, unless the answer is already certain."""
    names = list(inquiry.steps)
    later = [] if inquiry.decided else names[names.index(answered.name) + 1 :]
    return inquiry.saying({"at": [name for name in later if not inquiry.steps[name].values]})
