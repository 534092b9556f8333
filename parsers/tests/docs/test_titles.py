from ds_parsers.docs.titles import with_distinct_titles
from ds_parsers.model import Section


def test_pages_that_share_a_title_are_told_apart_by_their_file_or_folder():
    files = ["docs/01-toast.md", "docs/date-picker/android.md", "docs/card/README.md"]
    sections = [*(Section(("Android", "Usage"), "text", file) for file in files), Section(("Colour",), "text", "c.md")]
    assert [section.headings[:2] for section in with_distinct_titles(sections)] == [
        ("Toast", "Android"),
        ("Date picker", "Android"),
        ("Card", "Android"),
        ("Colour",),
    ]
