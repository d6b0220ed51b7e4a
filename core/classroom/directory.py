"""Which students a folder's or a file's name may mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.classroom.assignment import Seat
from core.classroom.names import is_common, name_words, own_words, words
from core.classroom.papers import Paper

Words = tuple[str, ...]

_SHORTEST_ID = 3
_LONGEST_RUN = 20


class Claim(NamedTuple):
    seats: frozenset[int] = frozenset()
    firm: bool = False
    """Made by the platform or the folder, and not by whoever named the file."""


class Directory:
    def __init__(self, seats: Sequence[Seat], with_codes: bool) -> None:
        self._codes = {words(seat.code): index for index, seat in enumerate(seats)} if with_codes else {}
        self._ids: dict[Words, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        self._joined: dict[str, set[int]] = {}
        self._own_names = [set(own_words(seat.student.name)) for seat in seats]
        self._names = [name_words(seat.student.name) if seat.named else [] for seat in seats]
        for index, (seat, name) in enumerate(zip(seats, self._names, strict=True)):
            for run in _id_runs(seat.student.ids.values()):
                self._ids.setdefault(run, set()).add(index)
            for word in name:
                self._by_word.setdefault(word, set()).add(index)
            # Surnames first or last, with no spaces.
            for turn in range(len(name)) if name[1:] else ():
                self._joined.setdefault("".join(name[turn:] + name[:turn]), set()).add(index)

    def claim(self, paper: Paper) -> Claim:
        """The first label that names anyone decides, and later ones only tell namesakes apart."""
        found = Claim()
        for seats, firm in self._readings(paper):
            found = Claim(found.seats & seats or found.seats, found.firm) if found.seats else Claim(seats, firm)
            if len(found.seats) == 1:
                break
        return found

    def _readings(self, paper: Paper) -> Iterator[tuple[frozenset[int], bool]]:
        sender, title = " ".join(paper.origin.sender), paper.origin.title
        yield self._coded(sender)[0] or self._named(sender), True
        coded, rest = self._coded(title)
        if coded:
            # Some platforms add the sender's name to the file's, with no mark between them.
            yield self._named(rest, in_full=True), True
        yield coded or self._named(title), False
        yield self._named(paper.typed_name), False
        yield self._coded(" ".join(paper.head))[0], False

    def _coded(self, label: str) -> tuple[frozenset[int], str]:
        """The seat whose code is in the label, and the rest of the label."""
        found = max((run for run in _runs(words(label)) if run in self._codes), key=len, default=None)
        if found is None:
            return frozenset(), label
        return frozenset({self._codes[found]}), " ".join(words(label)).replace(" ".join(found), "", 1)

    def _named(self, label: str, in_full: bool = False) -> frozenset[int]:
        """A whole name, or a part of one with nobody else's words beside it, or an ID."""
        spellings = [set(name_words(label)), set(name_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)))]
        by_id = set() if in_full else {seat for run in _runs(words(label)) for seat in self._ids.get(run, ())}
        shared = dict.fromkeys(by_id, 0)
        for given in spellings:
            telling = {word for word in given if word in self._by_word or not is_common(word)}
            telling = {word for word in telling if len(word) > 1}
            for seat in {seat for word in telling for seat in self._by_word.get(word, ())}:
                name = set(self._names[seat])
                if name <= given:
                    shared[seat] = max(shared.get(seat, 0), 2 * len(name))
                elif telling <= name and not in_full and not all(map(is_common, telling)):
                    shared[seat] = max(shared.get(seat, 0), 2 * len(telling) - 1)
        for word in spellings[0]:
            shared.update((seat, 2 * len(self._names[seat])) for seat in self._joined.get(word, ()))
        # Any number may be an ID by chance, so two words of a name count for more. The two together count most.
        ranks = {
            seat: (score > 2 and seat in by_id, score if score > 2 else 0, seat in by_id, score)
            for seat, score in shared.items()
        }
        best = max(ranks.values(), default=None)
        found = frozenset(seat for seat, rank in ranks.items() if rank == best)
        return frozenset(seat for seat in found if self._own_names[seat] <= set(own_words(label))) or found


def _id_runs(ids: Iterable[str]) -> Iterator[Words]:
    """Each ID, the user in an e-mail address, and the number in the likes of "Participant 1234"."""
    for value in ids:
        for text in (value, value.partition("@")[0], value.rpartition(" ")[2]):
            if len("".join(words(text))) >= _SHORTEST_ID:
                yield words(text)


def _runs(label: Words) -> Iterator[Words]:
    for start in range(len(label)):
        for end in range(start + 1, min(len(label), start + _LONGEST_RUN) + 1):
            yield label[start:end]
