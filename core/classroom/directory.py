"""Which students a label may mean: a folder's or a file's name, or one typed on the sheet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from core.classroom.assignment import Seat
from core.classroom.names import SHORTEST_ID, is_common, name_words, own_words, telling_words, turns, words

type Words = tuple[str, ...]

_LONGEST_RUN = 20


class Fit(IntEnum):
    NONE = 0
    WORD = 1
    """One word of a name."""
    LOOSE = 2
    """Several words of a name, or all of it and more."""
    EXACT = 3
    ID = 4


class Match(NamedTuple):
    seats: frozenset[int] = frozenset()
    fit: Fit = Fit.NONE
    others: frozenset[int] = frozenset()
    """Who else is named in full, in other words."""


class Directory:
    def __init__(self, seats: Sequence[Seat], with_codes: bool) -> None:
        self._seats, self.has_codes = seats, with_codes
        self._codes = {words(seat.code): index for index, seat in enumerate(seats)} if with_codes else {}
        self._ids: dict[Words, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        self._joined: dict[str, set[int]] = {}
        self._names = [set(name_words(seat.student.name) if seat.named else ()) for seat in seats]
        for index, seat in enumerate(seats):
            for run in _id_runs(seat.student.ids.values()):
                self._ids.setdefault(run, set()).add(index)
            for word in self._names[index]:
                self._by_word.setdefault(word, set()).add(index)
            for turn in turns(name_words(seat.student.name)) if len(self._names[index]) > 1 else ():
                self._joined.setdefault("".join(turn), set()).add(index)

    def coded(self, label: str) -> tuple[Match, str]:
        """The seat whose code is in the label, and the rest of the label."""
        found = max((run for run in _runs(words(label)) if run in self._codes), key=len, default=None)
        if found is None:
            return Match(), label
        return Match(frozenset({self._codes[found]}), Fit.EXACT), " ".join(words(label)).replace(" ".join(found), "", 1)

    def named(self, label: str) -> Match:
        by_id = {seat for run in _runs(words(label)) for seat in self._ids.get(run, ())}
        whole, scores = self._scores(label)
        # Any number may be an ID by chance, so two words of a name count for more. The two together count most.
        ranks = {
            seat: (score > 2 and seat in by_id, score if score > 2 else 0, seat in by_id, score)
            for seat, score in (dict.fromkeys(by_id, 0) | scores).items()
        }
        if not ranks:
            return Match()
        best = max(ranks.values())
        seats = self._as_spelt({seat for seat, rank in ranks.items() if rank == best}, label)
        first = min(seats)
        if first in by_id:
            fit = Fit.ID
        elif first in whole:
            fit = Fit.LOOSE if self._says_more(label, first) else Fit.EXACT
        else:
            fit = Fit.LOOSE if scores[first] > 2 else Fit.WORD
        return Match(seats, fit, frozenset(seat for seat in whole if len(self._names[seat] - self._names[first]) > 1))

    def could_be(self, label: str, seat: int) -> bool:
        """Whether the label has no word that is not in the student's name."""
        return telling_words(label) <= self._names[seat]

    def shares_a_word(self, label: str, seat: int) -> bool:
        return not telling_words(label).isdisjoint(self._names[seat])

    def _says_more(self, label: str, seat: int) -> bool:
        return any(seat not in self._joined.get(word, ()) for word in telling_words(label) - self._names[seat])

    def _scores(self, label: str) -> tuple[set[int], dict[int, int]]:
        """Who is named in full; and two for each word of theirs, less one where that is not their whole name."""
        whole, scores = set(), {}
        for spelling in (label, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)):
            given = set(name_words(spelling))
            whole |= {seat for word in given for seat in self._joined.get(word, ())}
            telling = {word for word in given if len(word) > 1 and (word in self._by_word or not is_common(word))}
            for seat in {seat for word in telling for seat in self._by_word.get(word, ())}:
                if self._names[seat] <= given:
                    whole.add(seat)
                elif telling <= self._names[seat] and not all(map(is_common, telling)):
                    scores[seat] = 2 * len(telling) - 1
        return whole, scores | {seat: 2 * len(self._names[seat]) for seat in whole}

    def _as_spelt(self, seats: set[int], label: str) -> frozenset[int]:
        """Of names with the same plain words, those that also have the label's order, script and accents."""
        for spell in (own_words, _accented_words) if len(seats) > 1 else ():
            runs, names = set(_runs(spell(label))), {seat: spell(self._seats[seat].student.name) for seat in seats}
            turned = {seat for seat in seats if not runs.isdisjoint(turns(names[seat]))}
            seats = {seat for seat in turned if names[seat] in runs} or turned or seats
        return frozenset(seats)


def _accented_words(text: str) -> Words:
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))


def _id_runs(ids: Iterable[str]) -> Iterator[Words]:
    """Each ID, the user in an e-mail address, and the number in the likes of "Participant 1234"."""
    for value in ids:
        for text in (value, value.partition("@")[0], value.rpartition(" ")[2]):
            if len("".join(words(text))) >= SHORTEST_ID:
                yield words(text)


def _runs(label: Words) -> Iterator[Words]:
    for start in range(len(label)):
        for end in range(start + 1, min(len(label), start + _LONGEST_RUN) + 1):
            yield label[start:end]
