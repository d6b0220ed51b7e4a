"""The yardstick: the same screen assembled from stock widgets, with no tuning.

    python stock_app.py          DataTable + textual-plotext on BELT; `s` steps, `G` trains to the end
    python stock_app.py --xor    the same on XOR, which never ends
    python stock_app.py --empty  a Textual app that only prints one word: the start-up floor

It needs its own environment (`textual`, `textual-plotext`), because textual-plotext pins plotext 5.
"""

import sys

from textual.app import App
from textual.widgets import Static

BELT = [
    (18.0, 47.0, 1), (19.5, 52.0, 1), (20.2, 49.0, 1), (21.0, 55.0, 1),
    (24.0, 61.0, 0), (25.5, 66.0, 0), (23.0, 70.0, 0), (26.0, 58.0, 0),
]  # fmt: skip
XOR = [(0.0, 0.0, 0), (0.0, 1.0, 1), (1.0, 0.0, 1), (1.0, 1.0, 0)]
DATA, ACROSS, UP = (XOR, (-0.5, 1.5), (-0.5, 1.5)) if "--xor" in sys.argv else (BELT, (16, 28), (42, 75))


def empty():
    class Empty(App):
        BINDINGS = (("q", "quit"),)

        def compose(self):
            yield Static("net")

    return Empty()


def rows():
    w1 = w2 = b = 0.0
    wrong = True
    while wrong:
        wrong = False
        for x1, x2, y in DATA:
            net = w1 * x1 + w2 * x2 + b
            side = 2 * y - 1
            error = side if side * net <= 0 else 0  # the rule that the app uses on both, so the runs are the same
            w1, w2, b = w1 + error * x1, w2 + error * x2, b + error
            wrong |= error != 0
            cells = (f"({x1:g}, {x2:g})", y, f"{net:g}", int(net >= 0), error, "update" if error else "-")
            yield (*cells, f"({w1:g}, {w2:g})", f"{b:g}"), (w1, w2, b)


def stock():
    from textual.containers import Horizontal
    from textual.widgets import DataTable, Footer
    from textual_plotext import PlotextPlot

    class Stock(App):
        CSS = "DataTable {width: 3fr} PlotextPlot {width: 2fr}"
        BINDINGS = (("s", "step", "Step"), ("G", "finish", "End"), ("q", "quit", "Quit"))

        def compose(self):
            with Horizontal():
                yield DataTable(cursor_type="row")
                yield PlotextPlot()
            yield Static(id="status")
            yield Footer()

        def on_mount(self):
            self.rows = rows()
            self.query_one(DataTable).add_columns("x", "y", "net", "ŷ", "error", "action", "new w", "new b")
            self.show((0, 0, 0))

        def action_step(self):
            self.add([next(self.rows)])

        def action_finish(self):
            self.add(list(self.rows))

        def add(self, batch):
            table = self.query_one(DataTable)
            table.add_rows(cells for cells, _ in batch)
            table.move_cursor(row=table.row_count - 1)
            self.show(batch[-1][1])

        def show(self, weights):
            w1, w2, b = weights
            plot = self.query_one(PlotextPlot)
            plot.plt.clear_data()
            for label, marker in ((0, "o"), (1, "x")):
                plot.plt.scatter(*zip(*[p[:2] for p in DATA if p[2] == label], strict=True), marker=marker)
            if w2:
                ends = [max(-500, min(500, -(w1 * x + b) / w2)) for x in ACROSS]
                plot.plt.plot(ACROSS, ends, marker="braille")
            plot.plt.xlim(*ACROSS)
            plot.plt.ylim(*UP)
            plot.refresh()
            self.query_one("#status").update(f"step {self.query_one(DataTable).row_count}  b = {b:g}")

    return Stock()


if __name__ == "__main__":
    (empty() if "--empty" in sys.argv else stock()).run()
