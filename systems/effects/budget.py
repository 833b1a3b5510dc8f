"""Keeps a figure readable: its most important statuses show in full, and the rest step back to a quiet form."""

from collections.abc import Sequence
from copy import copy
from functools import cache, partial

from rampfire.components.effect import quiet_looks_of
from rampfire.systems.scene import EffectInstance

_INSTANT = 5e-7
"""Half of the clock's smallest step, in seconds."""


def within_budget(instances: list[EffectInstance], budget: float, now: float) -> list[EffectInstance]:
    """The forms in which a body's effects show. One that is changing form has two, of which the old is fading.

    It follows from their times alone, so the order in which they came does not matter, nor the rate of updates. A form
    changes for as long as the entrance or the exit that caused it lasts.
    """
    if sum([it.clutter for it in instances]) <= budget:
        return instances
    ranked = sorted((it for it in instances if it.clutter), key=_rank, reverse=True)
    eases = {(it.start, it.entrance_seconds) for it in ranked} | {(it.end, it.exit_seconds) for it in ranked}
    recent = sorted((moment, seconds) for moment, seconds in eases if moment <= now < round(moment + seconds, 6))
    crowded_at = cache(partial(_crowded_out, ranked, budget))

    forms = [it for it in instances if not it.clutter]
    for it in ranked:
        # One that is leaving keeps the form that it had.
        last = min(now, it.end - _INSTANT)
        is_quiet = it in crowded_at(max(last, it.start))
        changes = [ease for ease in recent if it.start < ease[0] <= last]
        changes = [ease for ease in changes if (it in crowded_at(ease[0] - _INSTANT)) != is_quiet]
        form = _quiet(it) if is_quiet else it
        if changes:
            form, old = copy(form), copy(it) if is_quiet else _quiet(it)
            moment, seconds = changes[-1]
            form.start, form.start_level, form.entrance_seconds, old.exit_seconds = moment, 0, seconds, seconds
            old.end_at(moment)
            forms.append(old)
        forms.append(form)
    return forms


def _rank(it: EffectInstance) -> tuple[object, ...]:
    return it.importance, it.precedence


def _crowded_out(ranked: Sequence[EffectInstance], budget: float, moment: float) -> Sequence[EffectInstance]:
    """The effects that do not fit at a moment: the first that goes over the budget, and all that matter less."""
    present, spent = [it for it in ranked if it.start <= moment < it.end], 0.0
    for place, it in enumerate(present):
        # Rounded, so that shares which add up to the budget do fit.
        if (spent := round(spent + it.clutter, 6)) > budget:
            return present[place:]
    return ()


def _quiet(it: EffectInstance) -> EffectInstance:
    form = copy(it)
    form.looks, form.loud_looks = quiet_looks_of(it.last_effect, it.looks), it.looks
    return form
