"""A verdict as a picture."""

from core.exercise import Weights
from core.proof.verdict import Separable, Verdict
from tui.pictures.cloud import Cloud
from tui.pictures.scene import Scene


def proof_of(verdict: Verdict, cloud: Cloud) -> Scene:
    """The best line between the edges of its margin, or else the rows that contradict each other."""
    if isinstance(verdict, Separable):
        w, b = line = verdict.readable
        gap = min(map(abs, cloud.scores(line).nets))
        return Scene(line, (Weights(w, b - gap), Weights(w, b + gap)), shows_wrong=False)
    return Scene(bracketed=tuple(verdict.certificate) if verdict else (), numbered=True)
