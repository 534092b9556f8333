import pytest

from ds_catalog.catalog import Catalog
from ds_eval.check_targets import failing_examples, measure

APPS = {
    "harbor-web": """import { Button, TextField, TrashIcon } from "@harbor/react";
<Button tone="primary" style={{ gap: "var(--harbor-space-sm)" }}><TrashIcon /></Button>;
<TextField label="Name" />;
""",
    "harbor-android": """import com.example.harbor.HarborButton
import com.example.harbor.HarborSpacing
import com.example.harbor.Tone
fun a() = HarborButton(label = "Save", onClick = {}, modifier = gap(HarborSpacing.small), tone = Tone.Primary)
""",
    "harbor-ios": """import Harbor
let a = HarborButton("Save", tone: .primary, action: {}).padding(HarborSpacing.small)
""",
}


@pytest.fixture
def index(harbor):
    return Catalog(harbor).read(lambda snapshot: snapshot)


@pytest.mark.parametrize("key", APPS)
def test_every_kind_of_mistake_is_planted_and_caught(index, key):
    project = index.one(key)
    found = measure(index, project, {f"app{project.platform.suffixes[0]}": APPS[key]})
    assert (found.files, found.errors, found.missed) == (1, [], [])
    assert found.planted.keys() >= {"component", "import", "prop", "missing", "value", "token"}
    assert failing_examples(project)[0] == []


def test_a_mistake_that_the_checker_passes_over_counts_as_missed(index):
    code = 'import { Button } from "@harbor/react";\n<Button as="a" />'
    assert measure(index, index.one("harbor-web"), {"a.tsx": code}).missed == ['a.tsx:2: prop: <Button as="a" />']
