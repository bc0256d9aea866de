"""What every controller is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.jobs import Jobs, Result
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.formats.tables.table_files import Sheet, save_sheet, table_formats
from dtree_gui.models.document import Document
from dtree_gui.views.shell.prompts import FileType, Prompts


@dataclass(frozen=True)
class Context:
    """The document, the jobs, and the ways to speak to the user."""

    document: Document
    jobs: Jobs
    prompts: Prompts
    notify: Callable[[str], None]  # a passing line in the status bar
    window: QWidget | None = None  # the parent for dialogs

    def choose_output(
        self, title: str, types: Sequence[FileType], stem: str, inputs: Iterable[Path] = ()
    ) -> Path | None:
        """Ask where to write, suggesting `stem` for the name. Never an input file."""
        protected = [*self.document.state.input_paths, *inputs]
        while path := self.prompts.file_to_save(title, types, stem):
            if not any(_is_same_file(path, other) for other in protected):
                return path
            message = translate(
                "Files", "“{name}” is in use here, so it is not replaced. Choose another name."
            )
            self.prompts.tell(title, message.format(name=path.name))
        return None

    def save_table(
        self,
        title: str,
        stem: str,
        sheet: Callable[[Progress], Sheet],
        inputs: Sequence[Path] = (),
        notes: Sequence[str] = (),
    ) -> None:
        """Ask where, write the sheet in a job, and then tell `notes` and the writer's own."""
        types = [FileType(name, [suffix]) for suffix, name in table_formats()]
        protected = [*self.document.state.input_paths, *inputs]
        if (path := self.choose_output(title, types, stem, inputs)) is None:
            return

        def work(progress: Progress) -> list[str]:
            cells = sheet(part(progress, 0, 0.2))
            return [*notes, *save_sheet(path, cells, protected, part(progress, 0.2, 1))]

        def done(said: list[str]) -> None:
            self.notify_saved(path)
            if said:
                self.prompts.tell(title, "\n\n".join(said))

        saving = translate("Files", "Saving “{name}”…").format(name=path.name)
        self.jobs.write(path, saving, work, done)

    def copy(self, work: Callable[[Progress], Result], put: Callable[[Result], None]) -> None:
        """Make something for the clipboard in a job. Only the newest copy is `put` there."""
        self.jobs.run("copy", translate("Export", "Copying…"), work, put)

    def notify_saved(self, path: Path) -> None:
        self.notify(translate("Files", "Saved “{name}”").format(name=path.name))


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False
