"""From cues to the acts that play them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rampfire.components import RampfireError, cues
from rampfire.systems.timeline import body_acts, prop_acts, screen_acts
from rampfire.systems.timeline.act import Act, Venue

_ACTS: Mapping[type[cues.Cue], type[Act[Any]]] = {
    cues.Step: body_acts.StepAct,
    cues.Lunge: body_acts.LungeAct,
    cues.Flash: body_acts.FlashAct,
    cues.Gain: body_acts.ChangeAct,
    cues.Lose: body_acts.ChangeAct,
    cues.Shatter: body_acts.BurstAct,
    cues.Summon: body_acts.BurstAct,
    cues.Missile: prop_acts.MissileAct,
    cues.Beam: prop_acts.BeamAct,
    cues.Blast: prop_acts.BlastAct,
    cues.Flare: prop_acts.FlareAct,
    cues.Splash: prop_acts.SplashAct,
    cues.Number: prop_acts.NumberAct,
    cues.Shake: screen_acts.ShakeAct,
    cues.ScreenFlash: screen_acts.ScreenFlashAct,
    cues.Wait: screen_acts.WaitAct,
    cues.Call: screen_acts.CallAct,
}


def acts_for(handed_in: Iterable[cues.Cue], venue: Venue) -> list[Act[Any]]:
    """All are checked before any takes effect."""
    acts = []
    for cue in (part for whole in handed_in for part in _parts(whole)):
        kind = next((_ACTS[base] for base in type(cue).__mro__ if base in _ACTS), None)
        if kind is None:
            raise RampfireError(f"play takes cues from rampfire.components.cues, each as an argument, not {cue!r}")
        acts.append(kind(cue, venue))
        acts[-1].check()
    return acts


def _parts(cue: cues.Cue) -> Iterator[cues.Cue]:
    if isinstance(cue, cues.Hit):
        yield cues.Flash(cue.entity)
        if cue.ramp is not None:
            yield cues.Splash(cue.entity, cue.source, ramp=cue.ramp)
        yield cues.Number(cue.entity, cue.amount, cue.color)
        return
    yield cue
    if isinstance(cue, cues.Missile) and cue.ramp is not None:
        yield cues.Splash(cue.target, ramp=cue.ramp, count=14)
