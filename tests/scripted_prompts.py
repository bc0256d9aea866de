"""Scripted answers in place of the modal dialogs."""


class ScriptedPrompts:
    """Append to `answers` or `files`, and read `said` and `suggested`."""

    def __init__(self):
        self.answers = []
        self.files = []
        self.said = []
        self.suggested = []
        self.selected_suffix = ""

    def tell(self, title, text, remedy=""):
        self.said.append(text)
        return bool(remedy and self.answers and self.answers.pop(0))

    def ask(self, title, text, answers):
        self.said.append(text)
        answer = self.answers.pop(0) if self.answers else None
        return answer if answer in range(len(answers)) else None  # there is no such button

    def ask_text(self, title, label, text):
        return self.answers.pop(0) if self.answers else None

    def file_to_open(self, title, types):
        return self.files.pop(0) if self.files else None

    def file_to_save(self, title, types, stem):
        self.suggested.append(stem + types[0].suffixes[0])
        return self.files.pop(0) if self.files else None
