import json
import subprocess
import sys

CHIP = "/** Marks a \x1b[31mtopic of interest. */ export function Chip(props: { label: string }) { return <span />; }"


def test_index_says_what_it_found_and_what_it_skipped(run, project):
    config = project({"Chip.tsx": CHIP, "Old.tsx": b"// caf\xe9"}, 'aliases = { Chp = "pill" }')
    output = run(config.folder, "index")
    assert "ui (react): 1 component, 0 tokens, 0 icons, 0 sections" in output
    assert "skipped: Old.tsx is not UTF-8" in output
    assert 'aliases: there is no component "Chp"; did you mean "Chip"?' in output
    assert json.loads(run(config.folder, "index", "--json"))["projects"][0]["embedded"] == 0


def test_a_folder_needs_no_set_up_and_is_left_as_it_was(run, write):
    root = write({"kit/Chip.tsx": CHIP})
    assert "**Chip**: Marks a [31mtopic" in run(root, "search", "--path", "kit", "tag")
    assert "`label: string` **required**" in run(root, "--path", "kit", "show", "Chip")
    assert [file.name for file in root.rglob("*")] == ["kit", "Chip.tsx"]


def test_export_prints_a_line_for_each_component_in_the_fixed_shape(run, harbor):
    exported = {row["id"]: row for row in map(json.loads, run(harbor.folder, "export").splitlines())}
    assert {"harbor-web:Tabs.Tab", "harbor-android:HarborDialog", "harbor-ios:harborConfirmation"} <= exported.keys()
    label, tone, _ = exported["harbor-ios:HarborButton"]["signatures"][0]["params"]
    fixed = ("name", "type", "required", "default", "doc")
    assert [label[key] for key in fixed] == ["label", "String", True, None, ""]
    assert [tone[key] for key in fixed] == ["tone", "Tone", False, ".neutral", "How much attention the action draws."]


def test_theme_finds_the_nearest_token(run, harbor):
    output = run(harbor.folder, "theme", "15px", "--project", "harbor-android", "--json")
    assert json.loads(output)["tokens"][0]["expression"] == "HarborSpacing.medium"


def test_a_wrong_config_is_one_line(fail, write):
    root = write({"ds-mcp.toml": '[[projects]]\nid = "ui"\npaht = "ui"'})
    assert fail(root, "index") == f'Error: {root}/ds-mcp.toml: projects[0]: unknown key "paht"; did you mean "path"?\n'


def test_an_empty_project_is_an_error_that_says_where_it_looked(fail, project):
    config = project({"notes.ts": "export const x = 1;"})
    assert f"Error: ui: no components in {config.folder / 'ui'}" in fail(config.folder, "index")


def test_help_imports_nothing_heavy():
    check = "import sys, ds_cli.main; print({'numpy', 'pydantic', 'mcp', 'chromadb', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_eval_gates_on_a_threshold_and_lists_the_misses(run, fail, harbor, write):
    rows = [{"query": "buton", "relevant": ["Button"]}, {"query": "profile photo", "relevant": ["Gone"]}]
    cases = write({"harbor-web.queries.jsonl": "\n".join(map(json.dumps, rows))})
    output = run(harbor.folder, "eval", cases, "--min", "hit@1=0.5")
    assert '"profile photo" wants Gone; got Avatar' in output
    assert "not in the index: harbor-web:Gone" in output
    assert "hit@5 is 0.5 in all cases, below 0.9" in fail(harbor.folder, "eval", cases, "--min", "hit@5=0.9")
