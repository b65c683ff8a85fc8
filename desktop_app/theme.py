"""How things look: the colours for light and dark, text size, and the number of decimals."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

TEXT_SIZE = 13


@dataclass(frozen=True)
class Colours:
    ground: str
    card: str
    border: str
    text: str
    muted: str
    accent: str  # Links, lines and the chosen tab.
    selected: str  # Behind a selected row.
    warning: str
    # The four fills. Blue and orange stay apart under every common kind of colour blindness.
    strong: str
    pale: str
    rust: str
    amber: str
    series: tuple[str, ...]  # One per model in a chart; legible as text on a card.

    def fill(self, label: str) -> str:
        """The colour of a row's outcome or set, wherever it appears."""
        fills = {"TP": self.strong, "FN": self.rust, "wrong": self.rust, "FP": self.amber, "test": self.amber}
        return fills.get(label, self.pale)


LIGHT = Colours(
    ground="#f3f4f6",
    card="#ffffff",
    border="#dde1e6",
    text="#1b2230",
    muted="#566072",
    accent="#0a69ad",
    selected="#e8f2fa",
    warning="#bd4015",
    strong="#0a69ad",
    pale="#cfe5f6",
    rust="#c4461a",
    amber="#f5b34b",
    series=("#0a69ad", "#b35900", "#00795a", "#a8447f", "#5b4bb7", "#6b6b00"),
)
DARK = Colours(
    ground="#14171c",
    card="#1e232b",
    border="#39414d",
    text="#e9ecf1",
    muted="#a6afbd",
    accent="#6cb8f0",
    selected="#25384b",
    warning="#ff9468",
    strong="#1473b8",
    pale="#2f4a61",
    rust="#c4461a",
    amber="#e8a944",
    series=("#6cb8f0", "#f5b34b", "#4fd1a5", "#ee9bcb", "#b3a8ff", "#d6d65c"),
)


def ink_on(fill: str | QColor) -> str:
    """White or near-black, whichever reads better on a fill."""
    colour = QColor(fill)
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return "#ffffff" if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.183 else "#05070a"


def faded(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


class Theme(QObject):
    """Widgets styled by resources/style.qss follow by themselves. Those that paint listen to `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.zoom = 1.0
        self.decimals = 2

    def px(self, size: float) -> int:
        """A length in pixels at the current text size."""
        return round(size * self.zoom)

    def font(self, size: float = TEXT_SIZE, bold: bool = False) -> QFont:
        font = QApplication.font()
        font.setPixelSize(max(1, self.px(size)))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def apply(self, colours: Colours | None = None, zoom: float | None = None, decimals: int | None = None) -> None:
        self.colours = colours or self.colours
        self.zoom = zoom or self.zoom
        self.decimals = self.decimals if decimals is None else decimals
        application = _application()
        application.setPalette(self._palette())
        application.setFont(self.font())
        application.setStyleSheet(self.style_sheet((files("resources") / "style.qss").read_text("utf-8")))
        self.changed.emit()

    @contextmanager
    def styling_afterwards(self) -> Iterator[None]:
        """For building a window. Qt would style each widget anew whenever it, or a parent of it, joins a layout."""
        application = _application()
        rules = application.styleSheet()
        application.setStyleSheet("")
        try:
            yield
        finally:
            application.setStyleSheet(rules)

    def style_sheet(self, rules: str) -> str:
        """The rules with colours such as $accent and lengths such as $px12 filled in."""
        sizes = {f"px{size}": f"{self.px(size)}px" for size in range(1, 33)}
        return Template(rules).substitute(asdict(self.colours) | sizes)

    def _palette(self) -> QPalette:
        colours, role = self.colours, QPalette.ColorRole
        palette = QPalette(QColor(colours.card), QColor(colours.ground))
        for colour, roles in (
            (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
            (colours.card, (role.Base, role.ToolTipBase)),
            (colours.ground, (role.AlternateBase,)),
            (colours.pale, (role.Highlight,)),
            (colours.accent, (role.Link, role.LinkVisited, role.Accent)),
            (colours.muted, (role.PlaceholderText,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
        return palette


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


theme = Theme()
