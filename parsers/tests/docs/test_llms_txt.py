from ds_parsers.docs.llms_txt import Link, LlmsTxt, parse_llms_txt

BASE = "https://docs.example/ui/llms.txt"


def test_links_are_absolute_and_know_their_group():
    text = (
        "\ufeff# Acme UI\r\n\r\n> Parts for\r\n> Acme apps.\r\n\r\n## Components\r\n"
        "- [Button](button.md): Starts an action\r\n"
        '* [Menu [beta]](/menu_(new).md "Menu")\r\n'
        "## Optional\r\n### History\r\n1. [Old](https://other.example/old) - Version 1\r\n"
    )
    assert parse_llms_txt(text, BASE) == LlmsTxt(
        "Acme UI",
        "Parts for Acme apps.",
        (
            Link("Button", "https://docs.example/ui/button.md", "Starts an action", "Components"),
            Link("Menu [beta]", "https://docs.example/menu_(new).md", "", "Components"),
            Link("Old", "https://other.example/old", "Version 1", "History", optional=True),
        ),
    )


def test_code_repeats_and_malformed_addresses_give_no_link():
    text = "# A\n```\n- [Code](code.md)\n```\n- [One](a.md)\n- [Again](a.md)\n- [Bad](http://[x)\n"
    assert [link.title for link in parse_llms_txt(text, BASE).links] == ["One"]


def test_an_html_error_page_is_empty():
    assert parse_llms_txt("<html><body>Not found</body></html>", BASE) == LlmsTxt()
