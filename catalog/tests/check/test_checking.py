import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.check.checking import MAX_CODE_CHARACTERS, check_code, check_example, check_files
from ds_indexer.errors import DsError

SAMPLES = {
    "web": "import { Card as C } from '@acme/kit';\nconst A = ({ a }) => <C title={`${a}`}><C.Footer {...a} /></C>;",
    "droid": 'import com.acme.kit.controls.*\n@Composable fun A() { Button({ }, Tone.Calm) { Badge(text = "${a}") } }',
    "ios": 'import AcmeKit\nvar body: some View { AKCard(model: .init { $0.tone = .calm }) { } footer: { "\\(a)" } }',
}


@pytest.mark.parametrize(
    ("code", "filename", "project"),
    [
        ("<Knob turns={1} />", "a.tsx", "installed"),
        ("import { Knob } from 'old-kit';\n<Button />", None, "installed"),
        ("Badge()", "src\\A.KT", "droid"),
        *((code, None, project) for project, code in SAMPLES.items()),
    ],
)
def test_the_file_name_and_what_is_used_choose_the_project(index, code, filename, project):
    assert check_code(index, None, code, filename).project == project


@pytest.mark.parametrize(
    ("project", "code", "filename", "message"),
    [
        (None, " \n", None, "code is empty"),
        (None, "a" * (MAX_CODE_CHARACTERS + 1), "a.kt", "the limit is 400000"),
        (None, "Badge()", None, "pass `filename` or `project`"),
        (None, "a {}", "a.css", ".css files cannot be checked"),
        ("web", "Badge()", "a.kt", "this is Jetpack Compose code, and web is React"),
    ],
    ids=["empty", "too long", "unclear", "other suffix", "other platform"],
)
def test_code_that_cannot_be_checked_at_all_is_refused(index, project, code, filename, message):
    with pytest.raises(DsError, match=message):
        check_code(index, project, code, filename)


def test_lines_are_counted_alike_with_a_bom_and_crlf(index):
    assert [each.line for each in check_code(index, "web", "\ufeff// é\ud800\r\n\r\n<Button a />").findings] == [3]


def test_what_one_file_declares_is_no_mistake_in_another(index):
    use = {"a.swift": "import AcmeKit\nAKSlider(); AKSwitch(); Spacing.huge"}
    own = {"b.swift": "struct AKSlider {}\nextension AKSwitch { init() {} }\nextension Spacing { static let huge = 1 }"}
    assert check_files(index, None, use)["a.swift"].count("error") == 3
    assert check_files(index, None, use | own)["a.swift"].findings == ()


def test_an_example_is_checked_for_errors_only(index):
    assert [each.rule for each in check_example(index.one("web"), "<button><Card /></button>").findings] == [
        "missing-prop",
        "missing-prop",
    ]


@pytest.mark.parametrize("project", SAMPLES)
@given(st.lists(st.tuples(st.integers(0, 120), st.integers(0, 6), st.text('(){}<>[]".,:=$@`/*\\\né ', max_size=3))))
def test_damaged_code_never_crashes_and_every_finding_has_a_line_and_a_fix(index, project, edits):
    code = SAMPLES[project]
    for at, length, text in edits[:6]:
        code = code[:at] + text + code[at + length :]
    for finding in check_code(index, project, code, f"a{index.one(project).platform.suffixes[0]}").findings:
        assert finding.fix
        assert 1 <= finding.line <= code.count("\n") + 1


@pytest.mark.parametrize("project", SAMPLES)
@pytest.mark.parametrize(
    ("opening", "closing"), [("Badge(", ")"), ("<Card>", "</Card>"), ("A.a.a.", "b"), ("a { ", ""), ("--a--a", "")]
)
def test_deep_nesting_does_not_overflow_the_stack(index, project, opening, closing):
    report = check_code(index, project, opening * 5000 + closing * 5000, f"a{index.one(project).platform.suffixes[0]}")
    assert report.project == project
