"""How this was read: every decision about the table, each with a control that changes it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from core.finding import Concern
from core.origin import Origin, ReadOptions
from core.reading.separator import SEPARATOR_NAMES
from core.study import Role, Study
from core.table import ColumnId
from desktop_app.document import Document
from desktop_app.widgets.controls import Choice, Field, button
from desktop_app.widgets.layout import STRETCH, Card, column, scrolling
from desktop_app.widgets.text import Text

Reader = Callable[[ReadOptions], None]

_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257")
_MORE_ENCODINGS = ("iso8859-15", "mac-roman", "cp850", "cp932", "gb18030", "cp950", "cp949")
_HEADER_ROWS = 50
_MOST_NUMBER_COLUMNS = 30
_MARKS = [("As its cells show", None), ("Decimal point: 1,234.5", "."), ("Decimal comma: 1.234,5", ",")]
_ORDERS = [("As its cells show", None), ("Day first: 31/12", True), ("Month first: 12/31", False)]
_MERGING = [("Merged: Spam = spam, yes = 1", True), ("Kept apart", False)]
_READING_CONCERNS = (Concern.ROWS_LEFT_OUT, Concern.LABELS_MERGED, Concern.SIMILAR_LABELS)


class ReadingForm(Card):
    """`reader_of` gives a way to read an origin again. `retry` is one for a source that has just been refused."""

    done = Signal()

    def __init__(self, document: Document, reader_of: Callable[[Origin], Reader | None], retry: Reader | None) -> None:
        super().__init__("How this was read")
        self._document, self._reader_of, self._retry = document, reader_of, retry
        self._refused_beside = document.study.origin
        self._tried = ReadOptions()
        self._shown: object = None
        self._refreshers: list[Callable[[], None]] = []
        close = button("Done", self.done.emit, "primary")
        self.head.addStretch()
        self.head.addWidget(close)
        self.setFocusProxy(close)
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        self.notes = Text(look="muted", wrap=True)
        self.body.addWidget(scrolling(column(self._form, self.notes, STRETCH, spacing=14)), 1)
        document.result_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        study, result = self._document.study, self._document.result
        if study.origin is not self._refused_beside:
            self._retry = None
        shape = (id(study.origin), study.table.columns, dict(study.roles))
        if shape != self._shown:
            self._shown = shape
            self._build(study)
        for refresh in self._refreshers:
            refresh()
        findings = [each.text for each in result.findings if each.concern in _READING_CONCERNS] if result else []
        sentences = [*(result.notes if result else study.origin.notes), *findings]
        self.notes.setText("" if self._retry else "\n".join(f"• {sentence}" for sentence in sentences))

    def _build(self, study: Study[Any]) -> None:
        self._refreshers.clear()
        while self._form.rowCount():
            taken = self._form.takeRow(0)
            for item in (taken.labelItem, taken.fieldItem):
                if item and (widget := item.widget()):
                    widget.hide()
                    widget.deleteLater()  # One of them may be in the middle of the signal that led here.
        self._add_source_rows(Origin() if self._retry else study.origin)
        if self._retry:
            return
        for each in study.columns(*study.kind.number_roles)[:_MOST_NUMBER_COLUMNS]:
            self._add_notation(f"Numbers in {study.table.names[each]}", _MARKS, each, "decimal")
        for each in study.columns(Role.X):
            self._add_notation(f"Dates in {study.table.names[each]}", _ORDERS, each, "day_first")
        merging = self._add_choice("Different spellings", _MERGING, self._set_merging)
        missing = Field("Labels that mean no value", self._set_missing, characters=24)
        missing.setPlaceholderText("NA, N/A, NaN, null")
        self._add("Labels that mean no value", missing)
        self._refreshers += [
            lambda: merging.show_value(self._document.study.label_rules.merge),
            lambda: missing.show_text(", ".join(self._document.study.label_rules.missing or ())),
        ]

    def _add_source_rows(self, origin: Origin) -> None:
        read, used = self._retry or self._reader_of(origin), origin.used
        encodings = dict.fromkeys(filter(None, (used.encoding, *_ENCODINGS, *_MORE_ENCODINGS)))
        separators = ({used.separator: used.separator} if used.separator else {}) | SEPARATOR_NAMES
        header_rows = sorted({*range(_HEADER_ROWS + 1), used.header_row or 0})
        rows: dict[str, tuple[str, list[tuple[str, Any]]]] = {
            "sheet": ("Sheet", [(name, name) for name in origin.sheets]),
            "header_row": ("Header", [(f"Row {at}" if at else "No header", at) for at in header_rows]),
            "separator": ("Separator", [(name.capitalize(), mark) for mark, name in separators.items()]),
            "encoding": ("Encoding", [(name, name) for name in encodings]),
        }
        for field, (title, options) in rows.items():
            is_open = self._retry is not None or (field == "separator" and used.encoding is not None)
            if options and (is_open or getattr(used, field) is not None):
                choice = self._add_choice(title, options, partial(self._read_again, origin, field))
                choice.show_value(getattr(used, field))
                choice.setEnabled(read is not None)
        if self._form.rowCount() and not self._retry:
            remark = "A change here reads the source again. Undo brings your edits back."
            self._form.addRow(Text(remark if read else "The source is no longer at hand to be read again.", "small"))

    def _read_again(self, origin: Origin, field: str, value: Any) -> None:
        before = self._tried if self._retry else origin.chosen
        self._tried = ReadOptions(sheet=value) if field == "sheet" else replace(before, **{field: value})
        if read := self._retry or self._reader_of(origin):
            read(self._tried)

    def _add_notation(self, title: str, options: list[Any], each: ColumnId, field: str) -> None:
        def change(value: Any, study: Study[Any]) -> Study[Any]:
            return study.with_notation(each, **{field: value})

        document = self._document
        choice = self._add_choice(title, options, lambda value: document.edit("Set a format", partial(change, value)))
        self._refreshers.append(lambda: choice.show_value(getattr(document.study.notations.get(each), field, None)))

    def _set_merging(self, merge: bool) -> None:
        self._set_rules(None, merge=merge)

    def _set_missing(self, text: str, gesture: Hashable) -> bool:
        return self._set_rules(gesture, missing=tuple(word.strip() for word in text.split(",")) if text else None)

    def _set_rules(self, gesture: Hashable, **changes: Any) -> bool:
        def change(study: Study[Any]) -> Study[Any]:
            return replace(study, label_rules=replace(study.label_rules, **changes))

        return self._document.edit("Change how labels are read", change, gesture)

    def _add_choice(self, title: str, options: list[Any], use: Callable[[Any], object]) -> Choice:
        choice = Choice(title, options)
        choice.chosen.connect(use)
        self._add(title, choice)
        return choice

    def _add(self, title: str, control: QWidget) -> None:
        self._form.addRow(Text(title[:40]), control)
