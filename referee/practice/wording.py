"""What is said of each finding."""

from collections.abc import Callable
from typing import NamedTuple

from referee.i18n.messages import Message, Text, _


class Wording(NamedTuple):
    label: Message  # a heading
    about: Callable[[Text], Message]  # for the teacher, from the pupil's name
    to_learner: Message
    advice: Message  # for the learner, or a whole class


WORDS = {
    "ignores_signs": Wording(
        _("Ignoring signs"),
        lambda name: _("%(name)s ignores signs.", name=name),
        _("You often add the numbers and leave out their signs."),
        _("Say each card's sign before its number, then move that way along the number line."),
    ),
    "adds_then_minus": Wording(
        _("Adding, then putting a minus"),
        lambda name: _(
            "When the signs differ, %(name)s adds the numbers and puts a minus in front.", name=name
        ),
        _("When the signs differ, you often add the numbers and put a minus in front."),
        _("A positive and a negative go opposite ways, so one takes away from the other."),
    ),
    "two_negatives": Wording(
        _("Two negatives"),
        lambda name: _("%(name)s adds two negatives and gets a positive.", name=name),
        _("You often add two negatives and get a positive."),
        _("Two negatives both go the same way, so their total is further below zero."),
    ),
    "wrong_sign": Wording(
        _("Right number, wrong sign"),
        lambda name: _(
            "When the signs differ, %(name)s gets the right number with the wrong sign.", name=name
        ),
        _("When the signs differ, you often get the right number with the wrong sign."),
        _("The total has the sign of the longer jump."),
    ),
    "skips_zero": Wording(
        _("Skipping zero"),
        lambda name: _("%(name)s skips zero when crossing it, and lands one too far.", name=name),
        _("You often skip zero when you cross it, and land one too far."),
        _("Zero is a step too. Jump to zero first, then jump the rest."),
    ),
    "counts_the_start": Wording(
        _("Counting the start"),
        lambda name: _(
            "%(name)s counts the starting number as a step, and lands one short.", name=name
        ),
        _("You often count the starting number as a step, and land one short."),
        _("Say “one” only after you have moved."),
    ),
    "court_values": Wording(
        _("Jack, queen and king"),
        lambda name: _("%(name)s counts jacks, queens and kings as 10.", name=name),
        _("You often count jacks, queens and kings as 10."),
        _("Before adding, say what each ace, jack, queen and king is worth."),
    ),
    "avoids_mixed_signs": Wording(
        _("Never red with black"),
        lambda name: _("%(name)s hasn't yet played a red card with a black one.", name=name),
        _("You haven't yet played a red card with a black one."),
        _("Go past the target with one colour, then come back with the other."),
    ),
    "single_cards": Wording(
        _("Only single cards"),
        lambda name: _("%(name)s hasn't yet played more than one card at a time.", name=name),
        _("You haven't yet played more than one card at a time."),
        _("Pick any card, then ask how far it is from the target."),
    ),
}
