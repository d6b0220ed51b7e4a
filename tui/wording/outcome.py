"""How a run starts and how it ends, in sentences."""

from functools import lru_cache

from core.exercise import Exercise
from core.family import adaline
from core.family.pocket import Kept
from core.proof.divergence import error_after, safe_eta
from core.proof.fork import Fork, steps_compared
from core.settings import Settings
from core.stored.loading import Loaded
from core.trace import End, Trace
from tui.wording import problems, rule
from tui.wording.language import Paragraph, _, _n, count
from tui.wording.numbers import figure, number, number_within

_CHAPTER_EPOCHS = 11_976
_FEW_ROWS = 2_000


def epochs(n: int) -> str:
    return _n("{n} epoch", "{n} epochs", n)


def updates(n: int) -> str:
    return _n("{n} update", "{n} updates", n)


def rows_right(right: int, rows: int) -> str:
    return _("{right} of {rows} right", right=count(right), rows=count(rows))


def moment(epoch: int) -> str:
    return _("after epoch {epoch}", epoch=count(epoch)) if epoch else _("at the start")


def short_outcome(end: End) -> str:
    return {"converged": _("converged"), "cycle": _("cycle"), "limit": _("limit reached"), "diverged": _("diverged")}[
        end.outcome
    ]


def has_settled(trace: Trace) -> bool:
    """Whether Adaline's weights repeat because they have come to rest: at a batch's minimum, or under a safe η."""
    exercise = trace.exercise
    if not exercise.is_adaline or trace.cycle is None:
        return False
    return (exercise.settings.batch and trace.cycle.epochs == 1) or _has_a_safe_eta(trace)


@lru_cache(maxsize=4)
def _has_a_safe_eta(trace: Trace) -> bool:
    return trace.exercise.settings.eta < (safe_eta(trace.exercise) or 0)


def state(trace: Trace) -> str:
    """Of a finished run. One that merely did as it was told has not failed."""
    exercise, end = trace.exercise, trace.finish()
    if has_settled(trace):
        return _("settled")
    return (
        _("stopped") if end.outcome == "limit" and (exercise.is_adaline or exercise.last_update) else short_outcome(end)
    )


def outcome(trace: Trace, most: int | None = None, *, beside_a_verdict: bool = False) -> Paragraph:
    told, exercise = _ending_of(trace, most), trace.exercise
    if trace.finish().outcome == "limit" and not (beside_a_verdict or exercise.is_adaline or exercise.last_update):
        told = told._replace(text=told.text + " " + _("That alone does not say whether it would converge."))
    kept = trace.pocket.at(trace.known) if trace.pocket else None
    return told._replace(text=f"{told.text} {of_pocket(trace.exercise, kept, most)}") if kept else told


def of_pocket(exercise: Exercise, kept: Kept, most: int | None) -> str:
    rows = len(exercise.data)
    values = {
        "weights": rule.weights(exercise, kept.weights, most, rounds=True),
        "right": rows_right(rows - kept.wrong, rows),
    }
    if not kept.step:
        return _("In the pocket, from the start: {weights}, with {right}.", **values)
    return _("In the pocket, from step {step}: {weights}, with {right}.", step=count(kept.step), **values)


@lru_cache(maxsize=1)
def _first_and_last_errors(trace: Trace) -> list[float]:
    return [error_after(trace, step) for step in (0, trace.known)]


def _descent(trace: Trace) -> str:
    first, last = _first_and_last_errors(trace)
    return _("The squared error Σ(y − net)² went from {first} to {last}.", first=figure(first), last=figure(last))


def _ending_of(trace: Trace, most: int | None) -> Paragraph:
    exercise, end = trace.exercise, trace.finish()
    values = {
        "epochs": epochs(end.epochs),
        "updates": updates(end.updates),
        "weights": rule.weights(trace.exercise, trace.weights(end.steps), most, rounds=True),
    }
    if end.outcome == "converged":
        return Paragraph(_("Converged in {epochs}, with {updates}: {weights}.", **values), "good")
    if end.outcome == "diverged":
        return Paragraph(
            _("Diverged, and stopped in epoch {epoch}: {weights}.", epoch=count(end.epochs), **values), "bad"
        )
    if has_settled(trace):
        text = _("Settled: more epochs end on the same weights. After {epochs} and {updates}: {weights}.", **values)
        return Paragraph(f"{text} {_descent(trace)}", "good")
    if trace.cycle is None and exercise.is_adaline:
        return Paragraph(
            _("Stopped after {epochs} and {updates}: {weights}.", **values) + f" {_descent(trace)}", "note"
        )
    if not exercise.visits_every_row and trace.updates_by(end.epochs - 1) == end.updates:
        text = _(
            "Stopped after {updates}, as the listed rows need no more: {weights}. The others were not tried.", **values
        )
        return Paragraph(text, "note")
    if trace.cycle is None and end.updates == exercise.last_update:
        return Paragraph(_("Stopped after {epochs} and {updates}: {weights}.", **values), "note")
    if trace.cycle is None:
        return Paragraph(_("Stopped at the limit, after {epochs} and {updates}: {weights}.", **values), "note")
    after, length = trace.cycle.after, trace.cycle.epochs
    text = _(
        "A cycle: the weights {then} are those {first}, so it repeats for ever, {length} a lap. "
        "After {epochs} and {updates}: {weights}.",
        then=moment(after + length),
        first=moment(after),
        length=epochs(length),
        **values,
    )
    return Paragraph(f"{text} {_descent(trace)}" if exercise.is_adaline else text, "strong")


def what_was_read(loaded: Loaded) -> list[Paragraph]:
    return (
        []
        if loaded.bundled or not (loaded.source or loaded.table_reading)
        else [Paragraph(problems.columns_used(loaded.reading), "strong")]
    )


def opening_note(loaded: Loaded) -> list[Paragraph]:
    exercise = loaded.exercise
    start = rule.weights(exercise, exercise.start, 4)
    notes = {
        "or": _("OR is the worked example: each step is one row of the hand trace."),
        "and": _("The exercise: train AND by hand until a whole sweep has no update. Press p to fill it in here."),
        "xor": _("XOR: can one line put both positive corners on the same side, and the other two on the other?"),
        "belt": _("BELT: eight parts, accepted (+1) or rejected (−1). Will it ever finish? Try + for speed, G, and c."),
    }
    return [
        *(
            [Paragraph(notes[loaded.bundled], "strong")]
            if loaded.bundled and not exercise.is_adaline
            else what_was_read(loaded)
        ),
        Paragraph(_("We start from {weights}. Press s to step, or Space to run.", weights=start)),
        *_eta_warning(exercise),
        *([Paragraph(note, "note")] if (note := cut_short(exercise)) else []),
        *setting_notes(exercise, 4),
    ]


def _eta_warning(exercise: Exercise) -> list[Paragraph]:
    safe = safe_eta(exercise) if exercise.is_adaline and len(exercise.data) <= _FEW_ROWS else None
    if safe is None or exercise.settings.eta < safe:
        return []
    values = {"eta": number(exercise.settings.eta), "safe": figure(safe)}
    return [Paragraph(_("η = {eta} may be too large for Adaline here. Any η below {safe} is safe.", **values), "note")]


def setting_notes(exercise: Exercise, most: int | None = None) -> list[Paragraph]:
    notes = [rule.scaling(exercise, most)]
    if exercise.is_adaline and exercise.convention.rule == "01":
        notes.append(_("With labels 0/1, Adaline pulls a negative row's net to 0, onto the line. Labels ±1 suit it."))
    return [Paragraph(note, "note") for note in notes if note]


def cut_short(exercise: Exercise) -> str:
    if not (exercise.is_adaline and adaline.is_cut_short(exercise.settings, exercise.points, exercise.epoch_length)):
        return ""
    return _("Exact digits grow at every step, so this run is cut short. With --arithmetic float it goes on.")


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
