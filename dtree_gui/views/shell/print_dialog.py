"""Asks for the width and resolution of a picture for a journal."""

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.drawing.pictures.options import DPIS, WIDTHS, PictureOptions, PictureStyle
from dtree_gui.views.widgets import controls
from dtree_gui.views.widgets.number_box import NumberBox


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Print", "Picture for Print"))
        self.millimetres, self.dpi = NumberBox(*WIDTHS, 1), NumberBox(*DPIS)
        widths = translate("Print", "A journal's column is about 85 mm wide, and its page 170 mm.")
        dpis = translate("Print", "For TIFF and PNG. PDF and SVG are sharp at any size.")
        form = QFormLayout()
        for box, value, name, tip in (
            (self.millimetres, 170, translate("Print", "Width (mm)"), widths),
            (self.dpi, 600, translate("Print", "Resolution (dpi)"), dpis),
        ):
            box.setValue(value)
            form.addRow(controls.plain_label(name), controls.describe(box, name, tip))
        title, tip = translate("Print", "Save…"), translate("Print", "Choose the file")
        save = controls.ok_button(self, title, tip)
        controls.dialog_layout(self, form, controls.hint_label(widths, wrap=False), ok=save)

    @property
    def options(self) -> PictureOptions:
        return PictureOptions(PictureStyle.PRINT, self.millimetres.value(), round(self.dpi.value()))
