"""What every controller is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.jobs import Jobs
from dtree_gui.core.base.words import translate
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

    def notify_saved(self, path: Path) -> None:
        self.notify(translate("Files", "Saved “{name}”").format(name=path.name))


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False
