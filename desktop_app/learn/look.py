"""The Learn tab's own rules, laid over the app's style sheet. They use the same names for colours and lengths."""

RULES = """
QLabel#prose { font-size: $px14; }
QLabel#formula { background: $ground; border-radius: 6px; padding: $px8; }
QLabel#task { border-top: 1px solid $border; padding-top: $px10; qproperty-indent: 0; }
QLabel#badge {
    background: $selected; color: $accent; font-weight: 600; border-radius: $px12;
    min-width: $px25; max-width: $px25; min-height: $px25; max-height: $px25;
}
QLabel#badge[done="true"] { background: $strong; color: white; }
#feedback { border: 1px solid $warning; border-radius: 6px; }
#feedback[right="true"] { background: $selected; border-color: $selected; }
#option { border: 1px solid $border; border-radius: 6px; }
#option:hover, #option[chosen="true"] { background: $selected; }
#option[chosen="true"] { border-color: $accent; }
#cell, #headingCell { border: 1px solid $border; border-radius: 3px; padding: $px4 $px5; }
#headingCell { background: $ground; color: $muted; }
#sections, #entries { outline: none; }
#sections { font-size: $px14; }
#sections::item, #entries::item { color: $text; border: 1px solid transparent; border-radius: 6px; }
#sections::item { padding: $px7 $px8; }
#entries::item { padding: $px3 $px6; }
#sections::item:selected, #entries::item:selected { background: $selected; color: $accent; }
#sections::item:focus, #entries::item:focus { border-color: $accent; }
"""
