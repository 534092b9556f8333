from ds_parsers.comments import split_code


def test_fenced_code_is_taken_out_of_the_prose():
    assert split_code("Use it.\n```kotlin\nChip()\n```\nMore.") == ("Use it.\n\nMore.", ("Chip()",))


def test_a_fence_that_never_closes_stays_prose():
    rest = "```swift\nChip(\n" * 30_000
    assert split_code(f"```\nTag()\n```\n{rest}") == (rest.strip(), ("Tag()",))
