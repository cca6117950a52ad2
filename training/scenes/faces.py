"""Prints the cards of a design."""

from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageOps

from training.cards import JOKER, SUITS, Card
from training.scenes.chance import Chance, Colour
from training.scenes.designs import Design
from training.scenes.glyphs import bend
from training.scenes.typefaces import FONTS, WITH_SUITS, lettering

Point = tuple[float, float]

_DIM = (160, 160, 160)
_IMPRINTS = [
    "PLAYING CARDS",
    "Quality 52",
    "No. 4976",
    "MADE IN",
    "Poker 310",
    "BRIDGE",
    "Jack & Co",
]


def _pairs(*rows: float) -> list[Point]:
    return [(side, row) for row in rows for side in (-1, 1)]


# Where the pips lie, from -1 to 1 across and down.
_PIPS: dict[str, list[Point]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _pairs(-1, 1),
    "5": [*_pairs(-1, 1), (0, 0)],
    "6": _pairs(-1, 0, 1),
    "7": [*_pairs(-1, 0, 1), (0, -0.5)],
    "8": [*_pairs(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "T": [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


@dataclass(frozen=True)
class Corner:
    """Where an index lies on its card, in card heights from the card's top left."""

    top: Point
    bottom: Point
    width: float
    on_right: bool


@dataclass(frozen=True)
class Face:
    picture: Image.Image
    corners: list[Corner]


class Press:
    """Prints cards that are `height` pixels tall."""

    def __init__(self, design: Design, height: int, chance: Chance) -> None:
        self.design = design
        self.height = height
        self.chance = chance
        self.size = (round(design.width * height), height)
        self.pips = {suit: bend(design.pips.pips[suit], 0, chance) for suit in SUITS}
        self.outline = self._outline()

    def face(self, card: Card) -> Face:
        picture = Image.new("RGB", self.size, self.design.paper)
        ink = self.design.ink(card)
        if card.suit is None:
            ink = self.chance.choice([ink, ink, self.design.red, self.chance.colour(lightest=_DIM)])
            self._picture(picture, self.chance.choice(self.design.art.jokers), framed=False)
            index, height = self._joker_index()
        else:
            self._middle(picture, card, self.pips[card.suit])
            index, height = self._index(card, self.pips[card.suit]), self.design.index_height
        corners = self._print_corners(picture, index, height, ink)
        # A cut edge catches the light, or has gathered dirt.
        edge = (1, 1, self.size[0] - 2, self.height - 2)
        ImageDraw.Draw(picture).rectangle(edge, outline=self.design.edge, width=self._pixels(0.005))
        picture.putalpha(self.outline)
        return Face(picture, corners)

    def back(self, pattern: Image.Image) -> Face:
        picture = Image.new("RGB", self.size, self.design.paper)
        border = self._pixels(self.chance.choice([0, 0.03, 0.045]))
        inside = (self.size[0] - 2 * border, self.height - 2 * border)
        picture.paste(pattern.resize(inside, Image.Resampling.BILINEAR), (border, border))
        picture.putalpha(self.outline)
        return Face(picture, [])

    def copy(self, card: Image.Image) -> Face:
        """A card that another maker designed. Where its indices are isn't known."""
        picture = card.resize(self.size, Image.Resampling.BICUBIC)
        picture.putalpha(self.outline)
        return Face(picture, [])

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.height))

    def _outline(self) -> Image.Image:
        mask = Image.new("L", self.size)
        box = (1, 1, self.size[0] - 2, self.height - 2)
        radius = self._pixels(self.chance.uniform(0.025, 0.06))
        ImageDraw.Draw(mask).rounded_rectangle(box, radius, fill=255)
        return mask

    def _fit(self, mask: Image.Image, width: float, height: float) -> Image.Image:
        return mask.resize((self._pixels(width), self._pixels(height)), Image.Resampling.BILINEAR)

    def _pip(self, pip: Image.Image, height: float) -> Image.Image:
        return self._fit(pip, height * self.design.pip_stretch * pip.width / pip.height, height)

    def _index(self, card: Card, pip: Image.Image) -> Image.Image:
        design = self.design
        sign = design.sign(card)
        shape = design.hand.sign(sign)
        natural = design.sign_width * shape.width / shape.height / 0.72
        widest = design.sign_width * self.chance.uniform(1.0, 1.45 if sign == "10" else 1.2)
        pip = self._pip(pip, design.index_pip_height)
        if pip.width > self._pixels(design.sign_width * 1.15):
            pip = self._fit(pip, design.sign_width * 1.15, design.index_pip_height)
        # A Q's tail may hang into the gap.
        tail = design.gap * self.chance.random() if sign == "Q" else 0
        parts = [self._fit(shape, min(natural, widest), design.sign_height + tail), pip]
        return _stack(parts, self._pixels(design.gap - tail))

    def _joker_index(self) -> tuple[Image.Image, float]:
        """A joker's index, and how much of its top the reader should look at."""
        chance = self.chance
        size = min(self.design.sign_height, 0.13) * chance.uniform(0.45, 0.9)
        star = lettering(WITH_SUITS[0], chance.choice("★★★✪✪☆✯✶"))
        style = chance.choices(["stacked", "sideways", "star", "initial"], [6.5, 1.8, 1.4, 0.5])[0]
        if style == "star":
            side = max(size * 1.4, 0.065)
            return self._fit(star, side, side), side * 1.8
        font = chance.choice(chance.choice(FONTS))
        if style == "initial":
            parts = [self._fit(lettering(font, "J"), size * 0.8, size * 1.4)]
            parts.append(self._fit(star, size * 1.2, size * 1.2))
        elif style == "sideways":
            word = lettering(font, chance.choice([JOKER, JOKER.upper()]))
            turned = word.rotate(chance.choice([-90, -90, 90]), expand=True)
            parts = [self._fit(turned, size, size * chance.uniform(3.6, 5))]
        else:
            stretch = chance.uniform(0.7, 1.3)
            spelling = chance.choices([JOKER.upper(), JOKER, "JOLLY"], [8, 1.5, 0.5])[0]
            letters = [lettering(font, letter) for letter in spelling]
            scale = size / letters[1 if spelling.isupper() else 0].height
            parts = [
                self._fit(letter, letter.width * scale * stretch, letter.height * scale)
                for letter in letters
            ]
        if style != "initial" and chance.happens(0.3):
            jester = ImageOps.invert(chance.choice(self.design.art.jokers).convert("L"))
            crown = lettering(WITH_SUITS[0], chance.choice("♛♕⚜☺"))
            emblem = chance.choice([star, star, lettering(font, "$"), jester, crown])
            parts.insert(0, self._fit(emblem, size, size * chance.uniform(1, 1.4)))
        return _stack(parts, self._pixels(size * chance.uniform(0.08, 0.3))), size * 2.8

    def _print_corners(
        self, picture: Image.Image, index: Image.Image, height: float, ink: Colour
    ) -> list[Corner]:
        design = self.design
        width = index.width / self.height
        left = max(design.side_margin + design.sign_width / 2, width / 2 + 0.01)
        top = design.top_margin
        corners = []
        for on_right in [False, True] if design.four_corners else [False]:
            x = design.width - left if on_right else left
            far_x = design.width - x
            middle = top + index.height / self.height / 2
            self._stamp(picture, index, (x, middle), ink, clear=True)
            self._stamp(picture, index.rotate(180), (far_x, 1 - middle), ink, clear=True)
            corners.append(Corner((x, top), (x, top + height), width, on_right))
            corners.append(Corner((far_x, 1 - top), (far_x, 1 - top - height), width, on_right))
        return corners

    def _stamp(
        self, picture: Image.Image, mask: Image.Image, at: Point, ink: Colour, clear: bool = False
    ) -> None:
        left = round(at[0] * self.height - mask.width / 2)
        top = round(at[1] * self.height - mask.height / 2)
        if clear:
            room = (left - 1, top - 1, left + mask.width + 1, top + mask.height + 1)
            picture.paste(self.design.paper, room)
        picture.paste(ink, (left, top), mask)

    def _middle(self, picture: Image.Image, card: Card, pip: Image.Image) -> None:
        design, chance = self.design, self.chance
        if card.is_court:
            self._court(picture, card, pip)
            return
        if design.framed_numbers:
            tint = chance.choice([design.paper, (245, 235, 180), (220, 232, 245)])
            self._picture(picture, Image.new("RGB", (1, 1), tint), framed=True)
        if card.rank == "A":
            self._ace(picture, pip, design.ink(card))
            return
        upright = self._pip(pip, design.pip_height)
        half_pip = upright.width / self.height / 2
        clearance = chance.uniform(-0.005, 0.03)
        across = max(half_pip * 1.1, design.width / 2 - design.index_edge - half_pip - clearance)
        down = 0.5 - design.pip_height / 2 - chance.uniform(0.04, 0.15)
        for x, y in _PIPS[card.rank]:
            at = (design.width / 2 + x * across, 0.5 + y * down)
            self._stamp(picture, upright.rotate(180 if y > 0 else 0), at, design.ink(card))

    def _court(self, picture: Image.Image, card: Card, pip: Image.Image) -> None:
        design = self.design
        self._picture(picture, design.art.courts[card], design.framed_courts)
        if self.chance.happens(0.6):
            large = self._pip(pip, design.pip_height * self.chance.uniform(0.6, 1.05))
            x = design.index_edge + 0.012 + large.width / self.height / 2
            y = design.top_margin + self.chance.uniform(0.05, 0.13)
            self._stamp(picture, large, (x, y), design.ink(card), clear=True)
            far = (design.width - x, 1 - y)
            self._stamp(picture, large.rotate(180), far, design.ink(card), clear=True)

    def _ace(self, picture: Image.Image, pip: Image.Image, ink: Colour) -> None:
        """An ace may carry an ornament and the maker's name."""
        chance, middle = self.chance, self.design.width / 2
        height = chance.uniform(0.15, 0.42)
        large = self._pip(pip, height)
        if chance.happens(0.4):
            ornament = chance.choice(self.design.art.jokers).convert("L").resize(large.size)
            large = ImageChops.multiply(large, ornament)
        self._stamp(picture, large, (middle, 0.5), ink)
        for line in range(chance.choice([0, 0, 1, 3])):
            text = chance.choice(_IMPRINTS)
            words = self._fit(lettering(self.design.hand.font, text), 0.3, 0.05 / (1 + line))
            self._stamp(picture, words, (middle, 0.56 + height / 2 + line * 0.05), ink)

    def _picture(self, picture: Image.Image, art: Image.Image, framed: bool) -> None:
        design, chance = self.design, self.chance
        # Some makers run the frame under the index, and cut a notch for it.
        notched = chance.happens(0.25)
        side = design.index_edge * 0.6 if notched else design.index_edge + chance.uniform(0, 0.02)
        left, top = self._pixels(side), self._pixels(chance.uniform(0.05, 0.12))
        box = (left, top, self.size[0] - left, self.height - top)
        art = art.resize((box[2] - left, box[3] - top), Image.Resampling.BILINEAR)
        if chance.happens(0.3):
            art = ImageOps.mirror(art)
        if chance.happens(0.25):
            art = Image.merge("RGB", chance.sample(art.split(), 3))
        picture.paste(ImageChops.multiply(picture.crop(box), art), box)
        if framed:
            line = chance.choice([design.black, design.red, (40, 60, 140)])
            ImageDraw.Draw(picture).rectangle(box, outline=line, width=self._pixels(0.003))


def _stack(parts: list[Image.Image], gap: int) -> Image.Image:
    width = max(part.width for part in parts)
    mask = Image.new("L", (width, sum(part.height + gap for part in parts) - gap))
    top = 0
    for part in parts:
        mask.paste(part, ((width - part.width) // 2, top))
        top += part.height + gap
    return mask
