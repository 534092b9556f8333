"""plan, guide and the prompts."""

import pytest
from mcp import MCPError

pytestmark = pytest.mark.anyio


async def test_a_plan_needs_a_session(fresh):
    await fresh.text("init")
    assert 'session(action="create"' in await fresh.text("plan", error=True)


async def test_a_plan_opens_with_real_components_and_tokens_then_asks_in_three_rounds(agent, app):
    text = await agent.text("plan", needs="confirm before deleting; email input; critical color; a map of the world")
    opening, _, rest = text.partition("## Ask the user")
    for expected in ("**ConfirmDialog**", "**TextField**", "@harbor/react", "var(--harbor-color-text)", "No confident"):
        assert expected in opening
    assert rest.count('Choice: "Let the AI research it"') == 3
    assert "- confirm before deleting: `ConfirmDialog`" in rest
    assert "- Tokens: `var(--harbor-color-critical)`" in rest
    assert "- a map of the world: {" in rest
    assert "has no plan" in await agent.text("plan", action="get", error=True)


async def test_without_needs_the_sessions_name_says_them(agent):
    await agent.text("session", action="create", name="confirm-delete-screen")
    assert (await agent.data("plan", session="confirm-delete-screen"))["components"][0]["name"] == "ConfirmDialog"


async def test_too_many_needs_are_refused(agent):
    assert "limit is 20" in await agent.text("plan", needs=[f"need {number}" for number in range(21)], error=True)


async def test_an_untouched_template_cannot_be_completed_or_planned_over(agent, app):
    app.plan((await agent.data("plan"))["template"])
    assert "0/2 done" in await agent.text("plan", action="get")
    assert "already has a plan" in await agent.text("plan", error=True)
    assert "Unchecked items" in await agent.text("session", action="complete", error=True)


async def test_a_plan_speaks_of_one_stack(agent, connect, all_platforms):
    async with connect(all_platforms) as several:
        assert "`project` is needed" in await several.text("plan", needs="button")
        text = await several.text("plan", needs="button", project="harbor-ios")
        assert "import Harbor" in text
        assert "@harbor/react" not in text
        assert len((await several.data("guide"))["guides"]) == 2


async def test_required_guides_come_with_their_tool_and_are_not_listed(agent, app):
    guides = {"_plan": "P1", "_plan_api": "P2", "_planet": "NO", "_session": "S1", "_session_long": "word " * 4000}
    for topic, text in guides.items():
        app.write(f".aidflow/guides/{topic}.md", text)
    planning, created = await agent.text("plan"), await agent.text("session", action="create", name="other")
    assert [text in planning for text in ("P1", "P2", "NO", "S1")] == [True, True, False, False]
    assert "S1" in created
    assert 'topic="_session_long"' in created
    assert "word word" in await agent.text("guide", action="read", topic="_session_long")
    assert "_plan" not in await agent.text("guide")


async def test_the_user_chooses_among_guides_and_indexed_guidelines(agent, app):
    app.write(".aidflow/guides/폼 규칙.md", "\ufeff---\r\na: b\r\n---\r\n# Forms\r\n\r\nLabel every field. Always.\r\n")
    assert "Ask the user" in await agent.text("guide")
    own, indexed, _ = (await agent.data("guide"))["guides"]
    assert (own["topic"], own["summary"]) == ("폼 규칙", "Forms: Label every field.")
    assert "Always." in await agent.text("guide", action="read", topic=own["topic"])
    page = await agent.text("getGuidelines", query=indexed["summary"])
    for topic in (indexed["topic"], indexed["summary"]):
        assert page in await agent.text("guide", action="read", topic=topic)
    assert "`topic` is needed" in await agent.text("guide", action="read", error=True)


async def test_a_guide_may_link_to_the_projects_docs_and_to_nothing_else(agent, app):
    for topic, target in {"docs": "docs/a.md", "outside": "../private.md", "secrets": ".env"}.items():
        app.write(f".aidflow/guides/{topic}.md").unlink()
        (app.root / f".aidflow/guides/{topic}.md").symlink_to(app.write(target, f"TEXT OF {topic}"))
    assert (await agent.text("guide")).count("TEXT OF") == 1
    assert "TEXT OF docs" in await agent.text("guide", action="read", topic="docs")
    for topic in ("outside", "secrets", "../README", "../../../private"):
        assert "TEXT OF" not in await agent.text("guide", action="read", topic=topic, error=True)


async def prompt(agent, name, **arguments):
    return (await agent.client.get_prompt(name, arguments)).messages[0].content.text


async def test_the_prompts_speak_of_the_project_as_it_is(agent, app):
    assert {"spec", "review", "report"} <= {each.name for each in (await agent.client.list_prompts()).prompts}
    assert (await prompt(agent, "spec")).startswith(f"Write `{app.root / 'SPEC.md'}`")
    app.write("SPEC.md", "# Ours")
    assert "up to date" in await prompt(agent, "spec")
    app.write("Bad.tsx", app.bad)
    assert "Bad.tsx:1" in await prompt(agent, "review")
    with pytest.raises(MCPError, match="no session has been completed"):
        await prompt(agent, "report")
    await agent.text("session", action="complete", force=True)
    await agent.text("session", action="create", name="after")
    await agent.text("session", action="complete")
    assert "_after/report.md" in await prompt(agent, "report")
    assert "_task/report.md" in await prompt(agent, "report", session="task")


@pytest.mark.parametrize("name", ["spec", "review", "report"])
async def test_a_prompt_is_refused_before_init(fresh, name):
    with pytest.raises(MCPError, match="call init first"):
        await prompt(fresh, name)
