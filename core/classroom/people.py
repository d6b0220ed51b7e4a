"""Who handed each paper in, as far as can be told without a class list."""

from itertools import count
from typing import NamedTuple

from core.classroom.names import names_nobody, own_words, slug, telling_words
from core.classroom.papers import Paper


class Person(NamedTuple):
    name: str = ""
    id: str = ""
    number: int = 0
    """Keeps namesakes apart."""


class People:
    def __init__(self) -> None:
        self._numbers = count(1)
        self._known: dict[object, list[tuple[set[str], Person]]] = {}

    def sender(self, paper: Paper) -> Person:
        """By the platform or the folder. Nobody, if neither says."""
        sender = paper.origin.sender
        return self._person(paper, sender.name) if sender.name else Person()

    def author(self, paper: Paper, code: str) -> Person:
        """Failing a sender, by the file's own name or the one on the sheet. `code` is that of the blank."""
        origin = paper.origin
        rest = slug(origin.plain_title).replace(slug(code), "")
        # One word after the blank's own name is as likely a remark as a name.
        signed = not names_nobody(rest) and (rest == slug(origin.plain_title) or len(telling_words(rest)) > 1)
        name = origin.sender.name or (origin.plain_title if signed else paper.typed_name)
        return self._person(paper, name) if name else Person()

    def _person(self, paper: Paper, name: str) -> Person:
        """Under one folder or file name, different names on the sheets are different people."""
        sender, title = paper.origin.sender, set(own_words(paper.origin.title))
        typed = set() if sender.platform else set(own_words(paper.typed_name))
        known = self._known.setdefault((own_words(name) or name, sender.id), [])
        for signed, person in known:
            if typed <= signed or signed <= typed:
                signed |= typed
                return person
        trusted = typed and (known or typed & title or typed >= set(own_words(name)))
        person = Person(paper.typed_name if trusted else name, sender.id, next(self._numbers))
        known.append((typed, person))
        return person
