"""Small pieces of English that every sentence uses."""

from collections.abc import Iterable

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)


def signed(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def in_words(count: int) -> str:
    return NUMBER_WORDS[count] if 0 <= count < len(NUMBER_WORDS) else str(count)


def copies_of(count: int, card: str) -> str:
    """Five 8s: the count is a word, since the card's name may be a number."""
    if count >= len(NUMBER_WORDS):
        return f"{count} copies of the {card}"
    return f"{in_words(count)} {card}{'s' * (count != 1)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Ana; Ana and Ben; Ana, Ben and Cy."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def quoted(value: object) -> str:
    """Someone's own words, short and printable enough to repeat in a message."""
    text = "".join(letter for letter in str(value)[:41] if letter.isprintable())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
