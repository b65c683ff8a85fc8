"""Qt ends a page wherever it is full. This keeps a heading with its text, and a table's row in one piece."""

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat

from core.progress import checkpoint

_NEW_PAGE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
_LEEWAY = 8  # In pixels: less than a line of text, and more than a cell's padding.


def tidy_page_breaks(document: QTextDocument, text_height: float) -> None:
    """`text_height` is the part of each of the document's pages that holds text."""
    _lay_out(document)
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            under = _text_under(block)
            last_line = -1 if QTextCursor(under).currentTable() else 0
            if _page_of(block) < _page_of(under, last_line):
                _break_before(block)
        elif _line_count(block) > 1 and _page_of(block) < _page_of(block, -1):
            _push_row(block, text_height - _top_of(block) % document.pageSize().height() - _LEEWAY)
        block = block.next()


def _break_before(block: QTextBlock) -> None:
    """In a table, that is before the table."""
    cursor = QTextCursor(block)
    if (table := cursor.currentTable()) is None:
        style = block.blockFormat()
        style.setPageBreakPolicy(_NEW_PAGE)
        cursor.setBlockFormat(style)
    elif table.cellAt(cursor).row() <= table.format().headerRowCount():
        frame = table.format()
        frame.setPageBreakPolicy(_NEW_PAGE)
        table.setFormat(frame)
    _lay_out(block.document())


def _push_row(block: QTextBlock, distance: float) -> None:
    """Qt moves a row to the next page only if its first line does not fit, so the row above takes up the room."""
    if (table := QTextCursor(block).currentTable()) is None:
        return
    row = table.cellAt(block.position()).row()
    if row <= table.format().headerRowCount():
        _break_before(block)
        return
    for column in range(table.columns()):
        cell = table.cellAt(row - 1, column)
        style = cell.format().toTableCellFormat()
        style.setBottomPadding(style.bottomPadding() + distance)
        cell.setFormat(style)
    _lay_out(block.document())


def _lay_out(document: QTextDocument) -> None:
    """From the start to the end. After a change Qt would lay out only that part again, and lose text after it."""
    checkpoint()
    document.setPageSize(document.pageSize())
    document.pageCount()


def _text_under(heading: QTextBlock) -> QTextBlock:
    """For a table, that is the tallest cell of its first row after the header."""
    block = heading
    while block.next().isValid() and (block.blockFormat().headingLevel() or not block.text()):
        block = block.next()
    table = QTextCursor(block).currentTable()
    if table is not None and table.rows() > 1:
        cells = (table.cellAt(1, column) for column in range(table.columns()))
        return max((cell.lastCursorPosition().block() for cell in cells), key=_line_count)
    return block


def _line_count(block: QTextBlock) -> int:
    return block.layout().lineCount()


def _top_of(block: QTextBlock, line: int = 0) -> float:
    top, lines = block.document().documentLayout().blockBoundingRect(block).top(), block.layout()
    return top + (lines.lineAt(line % lines.lineCount()).y() if lines.lineCount() else 0)


def _page_of(block: QTextBlock, line: int = 0) -> int:
    return int((_top_of(block, line) + 1) // block.document().pageSize().height())
