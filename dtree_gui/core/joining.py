"""Putting names and sentences side by side, which each language does in its own way."""

from collections.abc import Iterable

from dtree_gui.core.words import translate


def list_text(names: Iterable[str]) -> str:
    """'a, b, c', or 'a、b、c' in Chinese."""
    return translate("Joining", ", ").join(names)


def sentences_text(sentences: Iterable[str]) -> str:
    """Sentences as one paragraph, leaving out empty ones. Chinese has no space between them."""
    pair, paragraph = translate("Joining", "{sentence} {next}"), ""
    for sentence in filter(None, sentences):
        paragraph = pair.format(sentence=paragraph, next=sentence) if paragraph else sentence
    return paragraph
