"""What every controller is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.jobs import Jobs, Result
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.formats.export import ExportFormat
from dtree_gui.formats.project.source_table import inputs_behind
from dtree_gui.formats.tables.table_files import Sheet, save_sheet, table_formats
from dtree_gui.models.document import Document
from dtree_gui.views.shell.prompts import FileType, Prompts

COPY_JOB = "copy"
_OTHER_NAME, _REPLACE = 0, 1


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

    def choose_format(
        self, title: str, formats: Sequence[ExportFormat], stem: str, inputs: Iterable[Path] = ()
    ) -> tuple[Path, ExportFormat] | None:
        """Ask where to write one of the formats. A plain ending will do for a double one.

        Where several share it, a double ending that was typed decides, and then the type selected.
        """
        plain = {known: "." + known.extension.rpartition(".")[2] for known in formats}
        types = [
            FileType(known.title, list(dict.fromkeys([known.extension, suffix])))
            for known, suffix in plain.items()
        ]
        if (path := self.choose_output(title, types, stem, inputs)) is None:
            return None

        def match(known: ExportFormat) -> tuple[bool, ...]:
            is_typed = path.name.lower().endswith(known.extension)
            return (
                plain[known] == path.suffix.lower(),
                is_typed and known.extension != plain[known],
                known.extension == self.prompts.selected_suffix,
                is_typed,
            )

        return path, max(formats, key=match)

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
        state = self.document.state
        protected = [*state.input_paths, *inputs]
        if (path := self.choose_output(title, types, stem, inputs)) is None:
            return

        def work(progress: Progress) -> list[str]:
            cells = sheet(part(progress, 0, 0.2))
            return [*notes, *save_sheet(path, cells, protected, part(progress, 0.2, 1))]

        def done(said: list[str]) -> None:
            self.notify_saved(path)
            if said:
                self.prompts.tell(title, "\n\n".join(said))

        def write_unless_source(behind: Sequence[Path]) -> None:
            answer = self._ask_about_source(title, path) if path in behind else _REPLACE
            if answer == _REPLACE:
                self.jobs.write(path, saving_title(path), work, done)
            elif answer == _OTHER_NAME:
                self.save_table(title, stem, sheet, inputs, notes)

        # A reopened project records no paths, and knows its source file only by the columns.
        if (project := state.project_path) and state.source_path is None:
            self.jobs.write(
                path,
                saving_title(path),
                lambda _: inputs_behind(project, path),
                write_unless_source,
            )
        else:
            write_unless_source(())

    def _ask_about_source(self, title: str, path: Path) -> int | None:
        question = translate(
            "Files",
            "“{name}” has this project's columns, and may be the file that its rows came from. "
            "Replacing it cannot be undone.",
        )
        answers = [translate("Files", "Save Under Another Name…"), translate("Files", "Replace")]
        return self.prompts.ask(title, question.format(name=path.name), answers)

    def copy(self, work: Callable[[Progress], Result], put: Callable[[Result], None]) -> None:
        """Make something for the clipboard in a job. Only the newest copy is `put` there."""
        self.jobs.run(COPY_JOB, translate("Export", "Copying…"), work, put)

    def notify_saved(self, path: Path) -> None:
        self.notify(translate("Files", "Saved “{name}”").format(name=path.name))


def saving_title(path: Path) -> str:
    return translate("Files", "Saving “{name}”…").format(name=path.name)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False
