"""The verdict in one sentence, and what to be careful about."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.finding import Finding
from core.result import Result
from core.wording import counted
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import Card, column, row
from desktop_app.widgets.text import Text

_AT_FIRST_SIGHT = 2
_MOST_FINDINGS = 8
_NARROW = 820  # Below this width the banner would wrap onto so many lines that the charts had no room.


class Banner(Card):
    rows_wanted = Signal(object)  # With the Finding.
    why_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Verdict")
        self.body.setContentsMargins(16, 10, 14, 10)
        self.body.setSpacing(3)
        self.verdict = Text(look="verdict", wrap=True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.updating = Text("Updating…", "small")
        self.updating.hide()
        self.head.addWidget(self.verdict, 1)
        self.head.addWidget(self.updating, 0, Qt.AlignmentFlag.AlignTop)
        self.lines: list[_FindingLine] = []
        self._finding_column = column(spacing=3)
        self.unseen = Text(look="small")
        self.unseen.hide()
        self.detail = Text(look="small", wrap=True)
        self.more = button("", self._toggle_more, "link")
        last = row()
        last.addWidget(self.detail, 1)
        last.addWidget(self.more, 0, Qt.AlignmentFlag.AlignBottom)
        self.body.addLayout(self._finding_column)
        self.body.addWidget(self.unseen)
        self.body.addLayout(last)
        self._findings: Sequence[Finding] = ()
        self._expanded = self._judged = self._is_narrow = False

    def show_result(self, result: Result) -> None:
        height = self.height() if self.isVisible() and self._judged else 0
        self.show_message(result.verdict.text, result.verdict.detail, result.findings)
        self._judged = True
        if QApplication.mouseButtons() or not result.firm:
            # Shrinking now would move the charts under a drag, or only until the firm result comes.
            self.setMinimumHeight(height)

    def show_message(self, headline: str, detail: str = "", findings: Sequence[Finding] = ()) -> None:
        self._judged = False
        self.verdict.setText(headline)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail) or len(findings) > _AT_FIRST_SIGHT)
        self._findings = findings
        self._show_findings()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != (self.width() < theme.px(_NARROW)):
            self._is_narrow = not self._is_narrow
            self.verdict.set_look("heading" if self._is_narrow else "verdict")
            self._show_findings()

    def _show_findings(self) -> None:
        self.setMinimumHeight(0)
        shown = self._findings[: _MOST_FINDINGS if self._expanded else _AT_FIRST_SIGHT]
        while len(self.lines) < len(shown):
            self.lines.append(_FindingLine(self))
            self._finding_column.addWidget(self.lines[-1])
        for at, line in enumerate(self.lines):
            line.show_finding(shown[at] if at < len(shown) else None)
        unseen = len(self._findings) - len(shown)
        self.unseen.setText(f"A report lists {counted(unseen, 'more finding')}.")
        self.unseen.setVisible(self._expanded and unseen > 0)
        rest = len(self._findings) - _AT_FIRST_SIGHT
        is_folded = self._is_narrow and len(self.detail.text()) > 70
        self.detail.setWordWrap(self._expanded or not is_folded)
        self.more.setText("Fewer ▴" if self._expanded else f"{rest} more ▾" if rest > 0 else "More ▾")
        self.more.setVisible(rest > 0 or is_folded)

    def _toggle_more(self) -> None:
        self._expanded = not self._expanded
        self._show_findings()


class _FindingLine(QWidget):
    def __init__(self, banner: Banner) -> None:
        super().__init__()
        self.finding: Finding | None = None
        self.text = Text(wrap=True)
        self.rows = button("Show rows", lambda: banner.rows_wanted.emit(self.finding), "link")
        self.why = button("Why?", lambda: banner.why_wanted.emit(self.finding), "link")
        layout = row()
        layout.addWidget(Text("▲", "warning"), 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.rows, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.why, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def show_finding(self, finding: Finding | None) -> None:
        self.finding = finding
        self.setVisible(finding is not None)
        if finding is not None:
            self.text.setText(finding.text)
            self.rows.setVisible(finding.rows is not None)
            self.why.setAccessibleName(f"Why? {finding.concern.title}")
