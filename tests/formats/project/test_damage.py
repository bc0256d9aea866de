"""Whatever is done to a .dtree file, it opens and works, or is refused in one line."""

import json
import tracemalloc
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.table.edits.overlay import Use
from dtree_gui.core.tree.routing import route
from dtree_gui.formats.code.dot import dot_text
from dtree_gui.formats.code.nested import nested_json
from dtree_gui.formats.code.python import python_text
from dtree_gui.formats.project import load_project
from tests.formats.texts import pmml_text, rules_text, sql_text

SOUND = Path(__file__).parents[1] / "fixtures" / "project-v1.dtree"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1e308,
    "",
    "\ud800",
    "{x.__class__}",
    "{:999999999}",
    [],
    {},
]

pytestmark = pytest.mark.filterwarnings("error")


of_every_fixture = pytest.mark.parametrize(
    "members", ["project-v1.dtree", "project-v2.dtree", "model-v2.dtree"], indirect=True
)


@pytest.fixture
def members(request):
    with zipfile.ZipFile(SOUND.with_name(getattr(request, "param", SOUND.name))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "changed.dtree"


def zipped(path, members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def with_manifest(members, manifest):
    return members | {"project.json": json.dumps(manifest)}


def opens(path, sound=None):
    """Whether it opens. If so, it is put to use. A `sound` project lends its tables, for speed."""
    try:
        project = load_project(path, tree_only=sound is not None)
        project = replace(sound, tree=project.tree) if sound else project
        for reading in project.readings.values():
            reasons = [column.ignored_because for column in reading.table.columns]
            assert len("".join(map(str, [*reading.table.notes, *reasons]))) < 10_000
        if tree := project.tree:
            route(tree, [feature.unknown(2) for feature in tree.schema.features], 2)
            for write in (rules_text, nested_json, dot_text, python_text, sql_text):
                write(tree).encode()
            fitted = project.fit()
            assert findings(fitted).grid().rows and tree.values.key
            if (rows := fitted.dataset) is not None:
                route(tree, rows.columns, len(rows))
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return False
    assert tree is None or pmml_text(tree)
    return True


def places(value):
    """Every container and key in some JSON, with long lists sampled."""
    keys = value if isinstance(value, dict) else range(min(len(value), 2))
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_a_truncated_file_is_refused(path):
    data = SOUND.read_bytes()
    for size in [*range(0, len(data), 97), len(data) - 1]:
        path.write_bytes(data[:size])
        with pytest.raises(InputError, match="damaged"):
            load_project(path)


def test_a_changed_byte_is_refused_unless_it_means_nothing(path):
    data, random = SOUND.read_bytes(), np.random.default_rng(0)
    sound = load_project(SOUND)
    for place in [*random.integers(len(data), size=40), *range(len(data) - 80, len(data), 2)]:
        changed = bytearray(data)
        changed[place] ^= int(random.integers(1, 256))
        path.write_bytes(changed)
        with suppress(InputError):
            opened = load_project(path)
            assert (opened.tree.values.figures == sound.tree.values.figures).all()
            assert opened.reading.table.columns[2].texts() == sound.reading.table.columns[2].texts()


@of_every_fixture
def test_odd_values_anywhere_in_the_manifest_crash_nothing(path, members):
    manifest, random = json.loads(members["project.json"]), np.random.default_rng(0)
    outcomes = []
    for container, key in places(manifest):
        kept = container[key]
        for choice in random.choice(len(ODD_VALUES), 1, replace=False):
            container[key] = ODD_VALUES[choice]
            outcomes.append(opens(zipped(path, with_manifest(members, manifest))))
        container[key] = kept
    assert 0 < np.mean(outcomes) < 0.5


@of_every_fixture
def test_odd_numbers_anywhere_in_the_tree_crash_nothing(path, members):
    random, outcomes, sound = np.random.default_rng(0), [], load_project(zipped(path, members))
    floats = ("counts", "rows", "sums", "summary", "threshold", "weights", "figures", "alpha")
    for name in (name for name in members if name.startswith("tree/") and members[name]):
        is_float = name.endswith(floats)
        odd = (
            [np.nan, np.inf, -1, 0, 1e308, 5e-324] if is_float else [-2, -1, 0, 1, 2, 3, 2**31 - 1]
        )
        for value in odd:
            array = np.frombuffer(members[name], "<f8" if is_float else "<i4").copy()
            array[random.integers(min(len(array), random.choice([3, 1000])))] = value
            outcomes.append(opens(zipped(path, members | {name: array.tobytes()}), sound))
    assert 0 < np.mean(outcomes) < 1


@of_every_fixture
def test_a_member_that_is_absent_or_cut_short_is_refused(path, members):
    for name, data in members.items():
        assert not opens(zipped(path, {key: kept for key, kept in members.items() if key != name}))
        assert not opens(zipped(path, members | {name: data[:-1] or b"x"}))


@pytest.mark.parametrize("members", ["project-v2.dtree"], indirect=True)
@pytest.mark.parametrize("use", [-1, Use.LEFT_OUT, Use.DELETED])
def test_rows_whose_uses_cannot_be_are_refused(path, members, use):
    uses = np.frombuffer(members["edits/uses"], np.int8)
    changed = np.where(uses == Use.BUILD, use, uses).astype(np.int8)
    with pytest.raises(InputError, match="edits/uses"):
        load_project(zipped(path, members | {"edits/uses": changed.tobytes()}))


def test_a_tree_that_loops_is_refused(path, members):
    looping = bytes(4) + members["tree/first_child"][4:]
    with pytest.raises(InputError, match="first_child"):
        load_project(zipped(path, members | {"tree/first_child": looping}))


@pytest.mark.parametrize("members", ["project-v2.dtree"], indirect=True)
@pytest.mark.parametrize("focus", [{"name": "maybe"}, {"name": "是", "cost": -1}])
def test_a_focus_that_cannot_be_is_refused(path, members, focus):
    manifest = json.loads(members["project.json"])
    manifest["tree"]["focus"] = focus
    with pytest.raises(InputError, match=r"tree\.focus"):
        load_project(zipped(path, with_manifest(members, manifest)))


def test_a_newer_file_says_so_whatever_else_has_changed(path):
    zipped(path, with_manifest({}, {"format": "dtree", "version": 4, "forest": []}))
    with pytest.raises(InputError, match=r"newer dtree-gui, in format version 4.*Update"):
        load_project(path)


@pytest.mark.parametrize("manifest", ["[" * 100_000, "[]," * 2_000_000, "9" * 10_000, "\xff"])
def test_a_manifest_that_would_swamp_the_parser_is_refused(path, manifest):
    assert not opens(zipped(path, {"project.json": manifest.encode("latin-1")}))


def test_a_zip_bomb_is_refused_unread(path, members):
    zipped(path, members | {"table/0": bytes(100_000_000)}, zipfile.ZIP_DEFLATED)
    tracemalloc.start()
    try:
        assert not opens(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_file_that_was_unzipped_and_zipped_again_opens(path, members):
    assert opens(zipped(path, members, zipfile.ZIP_DEFLATED))


def test_a_file_that_is_not_there_is_named(path):
    with pytest.raises(InputError, match=r"changed\.dtree.*could not be opened"):
        load_project(path)
