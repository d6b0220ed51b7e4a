"""How a run ends, in sentences."""

from core.exercise import Exercise
from core.family.pocket import Kept
from core.proof.fork import Fork, steps_compared
from core.settings import Settings
from core.stored.loading import Loaded
from core.trace import End, Trace
from tui.wording import adaline, rule
from tui.wording.language import Paragraph, _, _n, count, later
from tui.wording.numbers import number, number_within

_CHAPTER_EPOCHS = 11_976


def epochs(n: int) -> str:
    return _n("{n} epoch", "{n} epochs", n)


def updates(n: int) -> str:
    return _n("{n} update", "{n} updates", n)


def rows_right(right: int, rows: int) -> str:
    return _("{right} of {rows} right", right=count(right), rows=count(rows))


def moment(epoch: int) -> str:
    return _("after epoch {epoch}", epoch=count(epoch)) if epoch else _("at the start")


def short_outcome(end: End) -> str:
    words = {"converged": _("converged"), "cycle": _("cycle"), "limit": _("limit reached"), "diverged": _("diverged")}
    return words[end.outcome]


def did_as_told(trace: Trace) -> bool:
    """A run that was meant to stop where it did has not failed to converge."""
    return trace.finish().outcome == "limit" and bool(trace.exercise.is_adaline or trace.exercise.last_update)


def state(trace: Trace) -> str:
    """Of a finished run, in a word."""
    if adaline.has_settled(trace):
        return _("settled")
    return _("stopped") if did_as_told(trace) else short_outcome(trace.finish())


def outcome(trace: Trace, most: int | None = None, *, beside_a_verdict: bool = False) -> Paragraph:
    (text, tone, _parts), exercise, end = _ending_of(trace, most), trace.exercise, trace.finish()
    sentences = [text]
    if exercise.is_adaline and end.outcome in ("limit", "cycle"):
        sentences.append(adaline.descent(trace))
    if end.outcome == "limit" and not (beside_a_verdict or did_as_told(trace)):
        sentences.append(_("That alone does not say whether it would converge."))
    if trace.pocket:
        sentences.append(of_pocket(exercise, trace.pocket.at(end.steps), most))
    return Paragraph(" ".join(sentences), tone)


def of_pocket(exercise: Exercise, kept: Kept, most: int | None) -> str:
    rows = len(exercise.data)
    values = {
        "weights": rule.weights(exercise, kept.weights, most, rounds=True),
        "right": rows_right(rows - kept.wrong, rows),
    }
    if not kept.step:
        return _("In the pocket, from the start: {weights}, with {right}.", **values)
    return _("In the pocket, from step {step}: {weights}, with {right}.", step=count(kept.step), **values)


def _ending_of(trace: Trace, most: int | None) -> Paragraph:
    end = trace.finish()
    values = {
        "epochs": epochs(end.epochs),
        "updates": updates(end.updates),
        "weights": rule.weights(trace.exercise, trace.weights(end.steps), most, rounds=True),
    }
    if end.outcome == "converged":
        return Paragraph(_("Converged in {epochs}, with {updates}: {weights}.", **values), "good")
    if end.outcome == "diverged":
        text = _("Diverged, and stopped in epoch {epoch}: {weights}.", epoch=count(end.epochs), **values)
        return Paragraph(text, "bad")
    if adaline.has_settled(trace):
        text = _("Settled: more epochs end on the same weights. After {epochs} and {updates}: {weights}.", **values)
        return Paragraph(text, "good")
    if trace.cycle is None:
        return Paragraph(_(_why_it_stopped(trace), epoch=count(end.epochs), **values), "note")
    after, length = trace.cycle.after, trace.cycle.epochs
    text = _(
        "A cycle: the weights {then} are those {first}, so it repeats for ever, {length} a lap. "
        "After {epochs} and {updates}: {weights}.",
        then=moment(after + length),
        first=moment(after),
        length=epochs(length),
        **values,
    )
    return Paragraph(text, "strong")


def _why_it_stopped(trace: Trace) -> str:
    exercise, end = trace.exercise, trace.finish()
    if end.updates == exercise.last_update:
        return later("Stopped in epoch {epoch}, after {updates}: {weights}.")
    if trace.updates_by(end.epochs - 1) == end.updates:
        return later("Stopped after {updates}, as the listed rows need no more: {weights}. The others were not tried.")
    if exercise.is_adaline:
        return later("Stopped after {epochs} and {updates}: {weights}.")
    return later("Stopped at the limit, after {epochs} and {updates}: {weights}.")


def closing_note(loaded: Loaded) -> list[Paragraph]:
    """What a reader of the practical will take for a bug."""
    if loaded.bundled != "and" or loaded.exercise.settings._replace(rule=None, threshold=False) != Settings():
        return []
    if loaded.exercise.convention.rule != "01":
        return []
    text = _(
        "The practical gives two other lines as hints: x1 + x2 = 1.5, and (1, 1), −2, which is x1 + x2 = 2. "
        "Its rule leads to this one. All three classify AND."
    )
    return [Paragraph(text)]


def _ending(end: End) -> str:
    return f"{epochs(end.epochs)} ({short_outcome(end)})"


def no_fork_note(trace: Trace) -> str:
    if trace.exercise.is_adaline:
        return _("Adaline decides nothing by a sign, so floats take no other path: they only round each number.")
    if (steps := steps_compared(trace)) < trace.known:
        return _("Paper and floats update at the same steps, in the first {steps} at least.", steps=count(steps))
    return _("Paper and floats update at the same steps all through this run.")


def fork_note(loaded: Loaded, fork: Fork) -> Paragraph:
    text = _(
        "Floats take another path at step {step} (epoch {epoch}): net is {exact} on paper and {floating} in floats. "
        "Paper takes {exact_end}; floats, {floating_end}.",
        step=count(fork.exact.number),
        epoch=count(fork.exact.epoch),
        exact=number(fork.exact.net),
        floating=number_within(fork.floating.net, 9),
        exact_end=_ending(fork.exact_end),
        floating_end=_ending(fork.floating_end),
    )
    if loaded.bundled == "belt" and fork.floating_end.epochs == _CHAPTER_EPOCHS:
        text += " " + _("The chapter used floats.")
    return Paragraph(text)


def how_to_go_on(epochs: int) -> str:
    return _("To go on, give --epochs {epochs}.", epochs=str(epochs))
