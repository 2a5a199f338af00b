"""Accessibility roles. Recordings use the macOS names, whatever made them."""

from recreplay_core.recording.model import Element

TEXT_ROLES = frozenset(
    {"AXTextField", "AXTextArea", "AXComboBox", "AXSearchField", "AXSecureTextField", "AXIncrementor"}
)

BOX_ROLES = frozenset({"AXCheckBox", "AXRadioButton"})

FILE_INPUT = "AXFileUploadButton"
"""The subrole of a control that takes a file."""

AX_ROLES = {
    "button": "AXButton",
    "link": "AXLink",
    "textbox": "AXTextField",
    "searchbox": "AXTextField",
    "combobox": "AXComboBox",
    "spinbutton": "AXIncrementor",
    "checkbox": "AXCheckBox",
    "switch": "AXCheckBox",
    "radio": "AXRadioButton",
    "tab": "AXRadioButton",
    "option": "AXMenuItem",
    "menuitem": "AXMenuItem",
    "cell": "AXCell",
    "gridcell": "AXCell",
    "heading": "AXHeading",
    "image": "AXImage",
    "img": "AXImage",
    "row": "AXRow",
    "listbox": "AXList",
    "slider": "AXSlider",
    "menuitemcheckbox": "AXMenuItem",
    "menuitemradio": "AXMenuItem",
}
"""By ARIA role."""

ARIA_ROLES = {ours: aria for aria, ours in reversed(AX_ROLES.items())} | {
    "AXMenuButton": "button", "AXDisclosureTriangle": "button", "AXToggleButton": "button",
    "AXTextArea": "textbox", "AXSecureTextField": "textbox", "AXDateField": "textbox",
    "AXTimeField": "textbox", "AXSearchField": "searchbox", "AXPopUpButton": "combobox",
    "AXMenu": "combobox", "AXMenuItem": "menuitem", "AXMenuBarItem": "menuitem", "AXImage": "img",
    "AXStaticText": "text", "AXTab": "tab", "AXTabButton": "tab", "AXSwitch": "switch",
}  # fmt: skip
"""The way back, by role or subrole."""

ATSPI_ROLES = {
    "push button": "AXButton", "button": "AXButton", "toggle button": "AXCheckBox", "push button menu": "AXMenuButton",
    "link": "AXLink", "check box": "AXCheckBox", "switch": "AXCheckBox", "radio button": "AXRadioButton",
    "page tab": "AXRadioButton", "entry": "AXTextField", "password text": "AXTextField", "spin button": "AXIncrementor",
    "combo box": "AXPopUpButton", "menu item": "AXMenuItem", "check menu item": "AXMenuItem",
    "radio menu item": "AXMenuItem", "menu": "AXMenu", "slider": "AXSlider", "date editor": "AXDateField",
    "table cell": "AXCell", "column header": "AXCell", "row header": "AXCell", "table row": "AXRow",
    "table": "AXTable", "list item": "AXRow", "tree item": "AXRow", "list": "AXList", "list box": "AXList",
    "heading": "AXHeading", "image": "AXImage", "icon": "AXImage", "static": "AXStaticText", "label": "AXStaticText",
    "paragraph": "AXStaticText", "text": "AXStaticText", "document web": "AXWebArea", "terminal": "AXTextArea",
    "frame": "AXWindow", "dialog": "AXWindow",
}  # fmt: skip
"""By the name of a Linux role. GTK also calls an editable field `text`."""

UIA_ROLES = {
    "Button": "AXButton", "SplitButton": "AXMenuButton", "CheckBox": "AXCheckBox", "RadioButton": "AXRadioButton",
    "TabItem": "AXRadioButton", "ComboBox": "AXComboBox", "Edit": "AXTextField", "Document": "AXTextArea",
    "Spinner": "AXIncrementor", "Slider": "AXSlider", "Hyperlink": "AXLink", "Image": "AXImage", "Text": "AXStaticText",
    "Menu": "AXMenu", "MenuItem": "AXMenuItem", "List": "AXList", "ListItem": "AXRow", "TreeItem": "AXRow",
    "Table": "AXTable", "DataGrid": "AXTable", "DataItem": "AXCell", "HeaderItem": "AXCell", "Window": "AXWindow",
}  # fmt: skip
"""By the name of a Windows control type."""


def role_of(element: Element | None) -> str:
    """Its ARIA role. Empty if it has none."""
    return ARIA_ROLES.get(element.subrole) or ARIA_ROLES.get(element.role, "") if element else ""
