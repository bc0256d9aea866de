"""The manual's window: the contents or the search results, beside a page."""

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.models import manual
from dtree_gui.views.widgets.controls import MARGIN, column, describe, push_button, row


class _Page(QTextBrowser):
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.reload()  # links take their colour as the page is read

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Fit pictures to the page as they are read, since Qt's own scaling garbles their text."""
        found = super().loadResource(kind, name)
        if not QUrl(name).path().endswith(".png"):
            return found
        picture, ratio = QImage.fromData(found), self.devicePixelRatio()
        picture.setDevicePixelRatio(ratio)
        width = round(ratio * min(picture.width(), self.width() - 7 * MARGIN))
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def arrive(self, address: QUrl) -> None:
        """Space the paragraphs, and go to the heading: Qt's Markdown has no anchors."""
        document, target = self.document(), self.document().begin()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if not (cursor.currentTable() or spacing.hasProperty(spacing.Property.BlockCodeFence)):
                spacing.setLineHeight(3, spacing.LineHeightTypes.LineDistanceHeight.value)
                spacing.setTopMargin(2 * MARGIN if spacing.headingLevel() else MARGIN)
                cursor.setBlockFormat(spacing)
            if spacing.headingLevel() and manual.anchor(block.text()) == address.fragment():
                target = block
        document.markContentsDirty(0, document.characterCount())  # or lines of code go missing
        self.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading comes in at the top
        self.setTextCursor(QTextCursor(target))


class ManualDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Manual", "Manual"))
        name, tip = translate("Manual", "Search the manual"), translate("Manual", "Words to find")
        self.search = describe(QLineEdit(placeholderText=name, clearButtonEnabled=True), name, tip)
        name, tip = translate("Manual", "Contents"), translate("Manual", "Choose a part to read")
        self.list = describe(QListWidget(), name, tip)
        self.list.setWordWrap(True)
        self.page = _Page()
        self.page.setAccessibleName(self.windowTitle())
        self.page.document().setDocumentMargin(2 * MARGIN)
        tip = translate("Manual", "Return to what you were reading")
        self.back = push_button(translate("Manual", "&Back"), tip, self.page.backward)
        self.setLayout(sides := row(margin=MARGIN))
        sides.addLayout(column(row(self.search, self.back), self.list), 2)
        sides.addWidget(self.page, 5)
        self.resize(QSize(1100, 760).boundedTo(self.screen().availableSize() * 0.85))

        QShortcut("Ctrl+F", self, self.search.setFocus).activated.connect(self.search.selectAll)
        self.search.textChanged.connect(self._fill_list)
        self.search.returnPressed.connect(self._next_result)
        self.list.currentRowChanged.connect(self._read)
        self.list.clicked.connect(lambda index: self._read(index.row()))
        self.page.sourceChanged.connect(self.page.arrive)

    def show_section(self, section: manual.ManualSection) -> None:
        self.show()  # the page needs its width first
        self._fill_list("")
        self.list.setCurrentRow(self._listed.index(section))
        self.page.setFocus()

    def _fill_list(self, words: str) -> None:
        self._listed = manual.search(words.split()) if words else manual.contents()
        self.list.clear()
        lines = [s.place if words else "    " * (s.level - 1) + s.title for s in self._listed]
        self.list.addItems(lines or [translate("Manual", "No part has all of these words.")])

    def _next_result(self) -> None:
        self.list.setCurrentRow((self.list.currentRow() + 1) % self.list.count())

    def _read(self, index: int) -> None:
        if index in range(len(self._listed)):
            address = QUrl.fromLocalFile(self._listed[index].page)
            address.setFragment(manual.anchor(self._listed[index].title))
            self.page.setSource(address)
            self.page.find(self.search.text().strip().partition(" ")[0])
