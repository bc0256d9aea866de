"""The tree as a PMML 4.4 TreeModel, with every route for unknown values spelt out."""

import re
from collections.abc import Iterator
from decimal import Decimal
from xml.sax.saxutils import escape, quoteattr

from dtree_gui.bundled import VERSION
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.branch_tests import BranchTest
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.code.nesting import shallow_steps, true_steps
from dtree_gui.formats.code.spellings import Spellings, missing_numbers, number_spellings
from dtree_gui.formats.plain_text import with_distinct

MOST_NESTED_LEVELS = 100  # XML parsers stop at a few hundred
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_AN_ARRAY = re.compile(r'["\\]|[^\S ]|  ')  # engines differ on escapes and white space
_OPERATORS = {"<=": "lessOrEqual", ">": "greaterThan"}
_TEXT = {"optype": "categorical", "dataType": "string"}
_NUMBER = {"optype": "continuous", "dataType": "double"}


def pmml_text(tree: Tree, progress: Progress = no_progress) -> str:
    """The document. A very deep tree is rearranged into a shallow one that predicts alike."""
    label, classes = tree.schema.label.name, tree.schema.label.values
    features = [tree.schema.features[index] for index in tree.used_features]
    outputs = [f"predicted_{label}", *(f"probability_{name}" for name in classes)]
    added = [*(f"{feature.name} (as read)" for feature in features), *outputs]
    names = with_distinct([*(feature.name for feature in features), label], added)[-len(added) :]
    fields = dict(zip(tree.used_features, map(_Field, features, names), strict=False))
    derived = [line for field in fields.values() for line in field.derived()]

    dictionary = [line for field in fields.values() for line in field.declared()]
    dictionary += _block(
        "DataField", [_tag("Value", value=c) for c in classes], name=label, **_TEXT
    )
    schema = [field.mined() for field in fields.values()]
    schema.append(_tag("MiningField", name=label, usageType="target"))
    model = [
        *_block("MiningSchema", schema),
        *_block("Output", _outputs(names[len(features) :], classes)),
        *(_block("LocalTransformations", derived) if derived else []),
        *_nodes(tree, fields, progress),
    ]
    document = [
        *_block("Header", [_tag("Application", name="dtree-gui", version=VERSION)]),
        *_block("DataDictionary", dictionary, numberOfFields=str(len(fields) + 1)),
        *_block("TreeModel", model, functionName="classification", missingValueStrategy="none"),
    ]
    lines = _block("PMML", document, xmlns="http://www.dmg.org/PMML-4_4", version="4.4")
    return _checked("\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""]))


class _Field:
    """One feature. A discrete one is tested through a derived field: trimmed, and maybe lowered."""

    def __init__(self, feature: Feature, derived_name: str) -> None:
        self._feature = feature
        self._spellings = Spellings(feature, _number_spellings)
        self._tested = feature.name if feature.is_numeric else derived_name

    def declared(self) -> list[str]:
        name = self._feature.name
        if not self._feature.is_numeric:
            return [_tag("DataField", name=name, **_TEXT)]
        marks = map(number_text, missing_numbers(self._feature))
        values = [_tag("Value", value=mark, property="missing") for mark in marks]
        return _block("DataField", values, name=name, **_NUMBER)

    def mined(self) -> str:
        treatment = "asMissing" if self._feature.is_numeric else "asIs"
        return _tag("MiningField", name=self._feature.name, invalidValueTreatment=treatment)

    def derived(self) -> list[str]:
        if self._feature.is_numeric:
            return []
        cell = _tag("FieldRef", field=self._feature.name)
        text = _apply("trimBlanks", cell)
        # The last mark is how engines write a floating-point NaN as text.
        marks = [mark for mark in self._spellings.missing if mark]
        marks += [] if "NaN" in marks or "NaN" in self._feature.values else ["NaN"]
        is_known = _apply(
            "and",
            _apply("greaterThan", _apply("stringLength", text), _constant("0", "integer")),
            _apply("isNotIn", text, *(_constant(mark, "string") for mark in marks)),
        )
        read = _apply("lowercase", text) if self._spellings.lower_case else text
        # An `if` with no third argument gives a missing value.
        formula = _apply("if", _apply("isNotMissing", cell), _apply("if", is_known, read))
        return _block("DerivedField", [formula], name=self._tested, **_TEXT)

    def passes(self, test: BranchTest) -> str:
        """A comparison with a missing value is never true, so missing is asked for by name."""
        if test.values:
            known = self._among(self._spellings.of(test.values), all_but=test.all_but)
        elif test.comparison:
            operator, threshold = test.comparison
            known = self._simple(_OPERATORS[operator], value=number_text(threshold))
        else:
            return self._simple("isMissing" if test.takes_missing else "isNotMissing")
        if test.takes_missing:
            return _compound("or", [self._simple("isMissing"), known])
        return _compound("and", [self._simple("isNotMissing"), known]) if test.all_but else known

    def _among(self, texts: list[str], *, all_but: bool) -> str:
        if len(texts) == 1 or any(map(_NOT_IN_AN_ARRAY.search, texts)):
            operator, joint = ("notEqual", "and") if all_but else ("equal", "or")
            return _compound(joint, [self._simple(operator, value=text) for text in texts])
        listed = escape(" ".join(f'"{text}"' for text in texts))
        array = _tag("Array", listed, type="string", n=str(len(texts)))
        operator = "isNotIn" if all_but else "isIn"
        return _tag("SimpleSetPredicate", array, field=self._tested, booleanOperator=operator)

    def _simple(self, operator: str, **value: str) -> str:
        return _tag("SimplePredicate", field=self._tested, operator=operator, **value)


def _outputs(names: tuple[str, ...], classes: tuple[str, ...]) -> list[str]:
    return [_tag("OutputField", name=names[0], feature="predictedValue", **_TEXT)] + [
        _tag("OutputField", name=name, feature="probability", value=value, **_NUMBER)
        for name, value in zip(names[1:], classes, strict=True)
    ]


def _nodes(tree: Tree, fields: dict[int, _Field], progress: Progress) -> Iterator[str]:
    steps = true_steps if tree.depth <= MOST_NESTED_LEVELS else shallow_steps
    yield from _opened(tree, ROOT, "<True/>", 0)
    open_count = 1
    for step in steps(tree, progress):
        yield from ("  " * depth + "</Node>" for depth in range(open_count - 1, step.depth, -1))
        predicate = fields[step.test.feature].passes(step.test) if step.test else "<True/>"
        yield from _opened(tree, step.node, predicate, step.depth + 1)
        open_count = step.depth + 2
    yield from ("  " * depth + "</Node>" for depth in reversed(range(open_count)))


def _opened(tree: Tree, node: int, predicate: str, depth: int) -> Iterator[str]:
    indent, rows = "  " * depth, number_text(tree.rows[node])
    attributes = _attributes(id=str(node), score=tree.values[node].text, recordCount=rows)
    yield f"{indent}<Node{attributes}>"
    yield f"{indent}  {predicate}"
    if tree.is_leaf[node]:
        for part in tree.values[node].parts:
            count, share = number_text(part.rows), number_text(part.probability)
            score = _tag("ScoreDistribution", value=part.name, recordCount=count, probability=share)
            yield f"{indent}  {score}"


def _number_spellings(number: float) -> list[str]:
    """Also as Java, the language of most engines, prints a large or small double: 1.2345678E7."""
    sign, digits, _ = (exact := Decimal(repr(number)).normalize()).as_tuple()
    rest = "".join(map(str, digits[1:])) or "0"
    scientific = f"{'-' * sign}{digits[0]}.{rest}E{exact.adjusted()}"
    is_plain = number == 0 or 1e-3 <= abs(number) < 1e7
    return number_spellings(number) + ([] if is_plain else [scientific])


def _checked(document: str) -> str:
    if found := _NOT_IN_XML.search(document):
        message = translate(
            "Export", "A name or value holds the control character {code}, which PMML cannot hold."
        )
        raise OutputError(message.format(code=f"U+{ord(found[0]):04X}"))
    return document


def _apply(function: str, *arguments: str) -> str:
    return _tag("Apply", "".join(arguments), function=function)


def _constant(text: str, kind: str) -> str:
    return _tag("Constant", escape(text), dataType=kind)


def _compound(joint: str, predicates: list[str]) -> str:
    if len(predicates) == 1:
        return predicates[0]
    return _tag("CompoundPredicate", "".join(predicates), booleanOperator=joint)


def _block(tag: str, lines: list[str], /, **attributes: str) -> list[str]:
    if not lines:
        return [_tag(tag, **attributes)]
    return [f"<{tag}{_attributes(**attributes)}>", *(f"  {line}" for line in lines), f"</{tag}>"]


def _tag(tag: str, markup: str = "", /, **attributes: str) -> str:
    opening = f"<{tag}{_attributes(**attributes)}"
    return f"{opening}>{markup}</{tag}>" if markup else f"{opening}/>"


def _attributes(**attributes: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
