"""Whose a paper says that it is, before its rows are looked at."""

from enum import IntEnum
from typing import NamedTuple

from core.classroom.directory import Directory, Fit, Match
from core.classroom.names import name_words, telling_words
from core.classroom.papers import Paper


class Standing(IntEnum):
    """Why a paper is taken for a student's. One that stands lower never displaces one that stands higher."""

    GUESSED = 0
    """By one word of their name, or by their rows under some other name."""
    NAMED = 1
    """By whoever named the file."""
    SENT = 2
    """By the platform or the folder, which a classmate's mistake cannot change."""
    SENT_EXACTLY = 3
    SENT_WITH_ID = 4


class Claim(NamedTuple):
    seats: frozenset[int] = frozenset()
    standing: Standing = Standing.GUESSED
    others: frozenset[int] = frozenset()
    """Who else it names."""


_SENT = {Fit.EXACT: Standing.SENT_EXACTLY, Fit.ID: Standing.SENT_WITH_ID}


def claim(paper: Paper, directory: Directory) -> Claim:
    origin = paper.origin
    label = f"{origin.sender.name} {origin.sender.id}"
    in_sender, (in_title, rest) = directory.coded(label)[0], directory.coded(origin.title)
    sender = in_sender if in_sender.seats else directory.named(label)
    title = in_title if in_title.seats else directory.named(origin.title)
    typed, printed = directory.named(paper.typed_name), directory.coded(" ".join(paper.head))[0]

    # A folder with one word of a name may be a group's.
    overruled = sender.fit == Fit.WORD and not origin.sender.platform and _names_another(title, sender)
    if sender.seats and not overruled:
        return _narrowed(sender, _SENT.get(sender.fit, Standing.SENT), title, typed, printed)
    # Some platforms add the sender's name to the file's, with no mark between them.
    if in_title.seats and (beside := directory.named(rest)).fit in (Fit.LOOSE, Fit.EXACT):
        return _narrowed(beside, Standing.SENT, title, typed, printed)
    if _names_another(typed, title):
        if any(directory.could_be(origin.title, seat) for seat in typed.seats):
            return _narrowed(typed, Standing.NAMED, printed)
        if title.fit <= Fit.WORD:
            # A blank's name is printed, so it stays on a copy that someone saves under their own.
            return _narrowed(typed._replace(others=title.seats), Standing.GUESSED, printed)
    found = next((each for each in (title, typed, printed) if each.seats), Match())
    # Where each has their own rows, those will bear out one word of a name, or refute it.
    enough = Fit.WORD if directory.has_codes else Fit.LOOSE
    sure = max(title.fit, typed.fit) >= enough or (found is printed and not telling_words(origin.title))
    return _narrowed(found, Standing.NAMED if sure else Standing.GUESSED, typed, printed)


def _names_another(match: Match, first: Match) -> bool:
    return match.fit > Fit.WORD and match.seats.isdisjoint(first.seats)


def _narrowed(match: Match, standing: Standing, *later: Match) -> Claim:
    """Later labels only tell namesakes apart."""
    seats = match.seats
    for each in later:
        seats = seats & each.seats or seats
    return Claim(seats, standing, match.others)


def signed_by_another(paper: Paper, seat: int, directory: Directory) -> Match | None:
    """Who the name on the sheet belongs to, if that is plainly not this student. It may be nobody in the list."""
    name = paper.typed_name
    if len(name_words(name)) < 2 or directory.could_be(name, seat):
        return None
    typed = directory.named(name)
    plainly = typed.fit > Fit.WORD or not directory.shares_a_word(name, seat)
    return typed if plainly and seat not in typed.seats else None
