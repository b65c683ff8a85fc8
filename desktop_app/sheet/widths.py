"""How wide each column is: enough for its chip, its name and its first cells, with any spare room shared out."""

from PySide6.QtWidgets import QHeaderView

from core.table import ColumnId, Table
from core.table.shifts import are_versions
from desktop_app.sheet.painting import CHIP_TEXT, PADDING, text_width
from desktop_app.theme import TEXT_SIZE, theme

_WIDEST = 180
_SAMPLE = 40


class Widths:
    def __init__(self, header: QHeaderView) -> None:
        self._header = header
        self._table = Table()
        self._needed: dict[ColumnId, int] = {}
        self._dragged: dict[ColumnId, int] = {}
        self._applied: object = None
        self._is_applying = False
        header.sectionResized.connect(self._remember)

    def needed(self, table: Table) -> list[int]:
        if not are_versions(table, self._table):
            self._dragged = {}
            self.measure_again()
        elif table.columns is not self._table.columns:
            old = set(self._table.columns)
            self._needed = {c.id: self._needed[c.id] for c in table.columns if c in old and c.id in self._needed}
        self._table = table
        narrowest = text_width("Prediction ▾", CHIP_TEXT) + theme.px(16)
        for column in table.names.keys() - self._needed.keys():
            self._needed[column] = max(narrowest, self._measured(column))
        return [self._dragged.get(column, self._needed[column]) for column in table.names]

    def measure_again(self) -> None:
        self._needed, self._applied = {}, None

    def apply(self, table: Table, room: int) -> None:
        if self._applied == (table.columns, room) and are_versions(table, self._table):
            return
        widths = self.needed(table)
        self._applied = (table.columns, room)
        spare = 0 if self._dragged else max(0, room - sum(widths))
        self._is_applying = True
        for position, width in enumerate(widths):
            self._header.resizeSection(position, width + (spare + position) // len(widths))
        self._is_applying = False

    def _measured(self, column: ColumnId) -> int:
        texts = [text for block in self._table.blocks[:1] for text in block.cells[column].entries.head(_SAMPLE)]
        texts += [text for block in self._table.blocks[:1] for text in block.cells[column].patches.values()]
        name = text_width(self._table.names[column], TEXT_SIZE, bold=True)
        cells = text_width(max(texts, key=len, default=""), TEXT_SIZE)
        return min(max(name, cells) + 2 * PADDING + 4, theme.px(_WIDEST))

    def _remember(self) -> None:
        """Once the user drags an edge, every column keeps its width."""
        if not self._is_applying:
            self._dragged = {column: self._header.sectionSize(at) for at, column in enumerate(self._table.names)}
