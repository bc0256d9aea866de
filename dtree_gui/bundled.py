"""What ships with the program: its version, manual, icons, samples, translations and fonts."""

from dataclasses import dataclass
from pathlib import Path

from dtree_gui.core.base.words import is_translated, translate

VERSION = "0.3.0"

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the folder inside the package; a checkout and the executable hold it alongside.
_RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
DOCS = _RESOURCES.with_name("docs")


def resource_path(*parts: str) -> Path:
    """A file or folder under resources/. Only the executable has fonts/ and licences/."""
    return _RESOURCES.joinpath(*parts)


@dataclass(frozen=True)
class Sample:
    """A table to try the program on."""

    title: str
    file: Path
    summary: str
    credit: str
    is_chinese: bool = False  # its cells or its book
    validation: Path | None = None  # the rows that it opens with, for pruning


def samples() -> list[Sample]:
    """The sample tables, described in the user's language, and those of that language first."""
    folder = resource_path("samples")
    zhou = translate("Samples", "Zhou Zhihua, Machine Learning")
    li = translate("Samples", "Li Hang, Statistical Learning Methods")
    every = [
        Sample(
            translate("Samples", "Watermelon 2.0"),
            folder / "watermelon-2.0.csv",
            translate("Samples", "Whether a melon is ripe, from how it looks and sounds"),
            zhou,
            is_chinese=True,
        ),
        Sample(
            translate("Samples", "Watermelon 2.0, for pruning"),
            folder / "watermelon-2.0-training.csv",
            translate("Samples", "Ten melons to grow the tree, and seven to prune it"),
            zhou,
            is_chinese=True,
            validation=folder / "watermelon-2.0-validation.csv",
        ),
        Sample(
            translate("Samples", "Watermelon 3.0"),
            folder / "watermelon-3.0.csv",
            translate("Samples", "The same melons, with their density and sugar"),
            zhou,
            is_chinese=True,
        ),
        Sample(
            translate("Samples", "Loans"),
            folder / "loans.csv",
            translate("Samples", "Whether to lend, from age, job, house and credit"),
            li,
            is_chinese=True,
        ),
        Sample(
            translate("Samples", "Ten points"),
            folder / "ten-points.csv",
            translate("Samples", "A regression tree small enough to work by hand"),
            li,
            is_chinese=True,
        ),
        Sample(
            translate("Samples", "Commute"),
            folder / "commute.csv",
            translate("Samples", "The means of transport, from the minutes to four buildings"),
            translate("Samples", "From a Chinese decision-tree tutorial"),
            is_chinese=True,
        ),
        Sample(
            translate("Samples", "Weather"),
            folder / "weather.csv",
            translate("Samples", "Whether to play, from the day's weather"),
            translate("Samples", "J. R. Quinlan (1986), as distributed with Weka"),
        ),
        Sample(
            translate("Samples", "Buys computer"),
            folder / "buys-computer.csv",
            translate("Samples", "Whether a customer buys, from age, income and credit"),
            translate("Samples", "J. Han, M. Kamber and J. Pei, Data Mining"),
        ),
        Sample(
            translate("Samples", "Iris"),
            folder / "iris.csv",
            translate("Samples", "The species of a flower, from four measurements"),
            translate("Samples", "R. A. Fisher (1936), as distributed with scikit-learn"),
        ),
        Sample(
            translate("Samples", "Palmer penguins"),
            folder / "penguins.csv",
            translate("Samples", "The species of a penguin, with some measurements missing"),
            translate("Samples", "K. Gorman, A. Horst and A. Hill, Palmer Station LTER (CC0)"),
        ),
        Sample(
            translate("Samples", "Churn (made up)"),
            folder / "churn.csv",
            translate("Samples", "Which customers leave, from their contract and their calls"),
            translate("Samples", "Made up for this program"),
        ),
        Sample(
            translate("Samples", "Rents"),
            folder / "rents.csv",
            translate("Samples", "An amount: the rent of a flat, from its size and place"),
            translate("Samples", "Made up for this program"),
        ),
        Sample(
            translate("Samples", "Contact lenses"),
            folder / "contact-lenses.csv",
            translate("Samples", "Which lenses to fit, from an eye examination"),
            translate("Samples", "J. Cendrowska (1987), as distributed with Weka"),
        ),
    ]
    return sorted(every, key=lambda sample: sample.is_chinese != is_translated())
