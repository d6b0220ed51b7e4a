"""The command palette, which offers the actions that a screen has bound to keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from anyascii import anyascii
from textual.binding import Binding
from textual.command import CommandPalette, Hit, Hits, Provider
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from tui.app.bindings import names_of
from tui.wording.charset import spell
from tui.wording.language import _

_STEM = 4
"""So many letters let “center” find “centre”."""


class Palette(CommandPalette):
    def __init__(self, screen: Screen[Any], bindings: Sequence[Binding], invitation: str) -> None:
        valid = {active.binding.action for active in screen.active_bindings.values()}
        offered = [binding for binding in bindings if binding.action in valid and binding.action != "app.palette"]

        class Actions(Provider):
            async def search(self, query: str) -> Hits:
                """By whole words in either language, and not by scattered letters, which match any sentence."""
                found = [(score, binding) for binding in offered if (score := _score(query, binding))]
                for score, binding in found:
                    prompt = Content.assemble((f"{names_of(binding):<12} ", "bold"), spell(_(binding.tooltip)))
                    yield Hit(score, prompt, partial(screen.app.run_action, binding.action, screen), text=query)
                if not found:
                    yield Hit(0, spell(_("No action has that name.")), lambda: None, text=query)

            async def discover(self) -> Hits:
                async for hit in self.search(""):
                    yield hit

        super().__init__([Actions], placeholder=spell(invitation))

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False


def _plain(text: str) -> str:
    return anyascii(text).lower()


def _score(query: str, binding: Binding) -> float:
    """0 for no match. The key itself comes first, and then a sentence or a label that starts with the words."""
    if query == names_of(binding):
        return 2
    names = [_plain(text) for name in (binding.description, binding.tooltip) if name for text in (_(name), name)]
    words, text = _plain(query).split(), " ".join(names)
    if not all(word in text for word in words):
        return 0.1 * all(word[:_STEM] in text for word in words)
    return 1 if any(name.startswith(_plain(query)) for name in names) else 0.5
