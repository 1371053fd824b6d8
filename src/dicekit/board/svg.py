"""A map as SVG. Its size depends only on its spaces, so it keeps its shape while pieces move."""

from collections.abc import Mapping

from dicekit.board.parts import Layout, Map, Space
from dicekit.board.stacking import Spot, Stacking, Token
from dicekit.board.tags import classes, escaped, tag
from dicekit.core.moves import Move
from dicekit.support.inputs import harmless
from dicekit.support.text_tables import width_of

__all__ = ["map_html"]

_UNIT, _LARGEST_SQUARE = 40, 56  # one square: in the picture's units, and in pixels at most
_BUTTON = {"role": "button", "tabindex": "0"}


def map_html(part: Map, layout: Layout) -> str:
    """Draw a map, with its title and a legend of the players."""
    stacking, spaces = Stacking(part, layout.players), {s.name: s for s in part.spaces}
    centres = {n: _numbers(s.x + s.width / 2, s.y + s.height / 2) for n, s in spaces.items()}
    links = "".join(f"M{centres[one]} {centres[other]}" for one, other in part.links)
    drawn = [tag("path", "", {"class": "dk-link", "d": links})]
    drawn += [_space(space, stacking) for space in part.spaces]
    drawn += [_target(s, s.move, layout) for s in part.spaces if s.move in layout.in_cells]
    drawn += _pieces(spaces, stacking, layout)
    width, height = stacking.width + 0.2, stacking.height + 0.2
    box = _numbers(stacking.left - 0.1, stacking.top - 0.1, width, height)
    own = {"viewBox": box, "width": f"{width * _LARGEST_SQUARE:.0f}", "role": "group"}
    picture = tag("svg", "".join(drawn), {**own, "aria-label": part.title or "Board"})
    legend = tag("b", escaped(part.title)) * bool(part.title)
    for name, letter in stacking.letters.items():
        swatch = tag("span", escaped(letter), {"class": classes("swatch", stacking.colours[name])})
        legend += tag("span", swatch + tag("bdi", escaped(name)))
    style = classes("map", "long" * (2 * height > width))
    return tag("figure", picture + tag("figcaption", legend), {"class": style})


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value * _UNIT, 1):g}" for value in values)


def _box(space: Space, attributes: Mapping[str, str | None]) -> str:
    sides = {"x": space.x, "y": space.y, "width": space.width, "height": space.height}
    sides["rx"] = max(space.width, space.height) if space.shape == "circle" else 0.06
    return tag("rect", "", {**{key: _numbers(value) for key, value in sides.items()}, **attributes})


def _label(text: str, spot: Spot, width: float) -> str:
    size = min(0.5 * spot[2], 1.5 * width / max(width_of(text), 1))
    own = {"x": _numbers(spot[0]), "y": _numbers(spot[1]), "font-size": _numbers(size)}
    return tag("text", escaped(harmless(text)), own) if text else ""


def _space(space: Space, stacking: Stacking) -> str:
    shape, width, (spot, top, height) = _box(space, {}), space.width, stacking.areas(space)
    if space.shape == "triangle":
        base, tip = (top + height, top) if stacking.is_upwards(space) else (top, top + height)
        corners = _numbers(space.x, base, space.x + width, base, spot[0], tip)
        shape, width = tag("polygon", "", {"points": corners}), 0.6 * width
    label = _label(space.text, spot, width)
    return tag("g", shape + label, {"class": classes("space", space.colour)})


def _target(space: Space, move: Move | None, layout: Layout, stack: str | None = None) -> str:
    """Draw a space to tap: for its own move, or as a destination once a `stack` is picked."""
    said = f"{space.name}: {layout.in_cells[move]}" if move else None
    own = {"class": "dk-target", "data-move": str(move), "data-from": stack, "aria-label": said}
    return _box(space, {**_BUTTON, **own})


def _pieces(spaces: Mapping[object, Space], stacking: Stacking, layout: Layout) -> list[str]:
    """Draw each stack of like pieces, and on top of them their destinations."""
    drawn, targets = list[str](), list[str]()
    for at, space in spaces.items():
        stacks = list(stacking.stacks(space))
        for alike, tokens in stacks:
            offered = [pair for piece in alike for pair in piece.moves.items() if pair[0] in spaces]
            legal = {move: spaces[to] for to, move in offered if move in layout.in_cells}
            name, style = alike[0].name, classes("stack", stacking.colour_of(alike[0]))
            said = f"{name} on {at}" + f", {len(alike)} of them" * (len(alike) > 1)
            own = {"class": style, "data-kind": name, "data-at": str(at), "aria-label": said}
            if len(legal) == 1:
                [(move, to)] = legal.items()
                own |= {"data-move": str(move), "aria-label": f"{said}: move to {to.name}"}
            elif legal:
                own |= {"data-stack": (number := str(len(drawn))), "aria-pressed": "false"}
                targets += [_target(to, move, layout, number) for move, to in legal.items()]
            is_alone = bool(legal) and len(stacks) == 1  # so all of its space can be tapped
            inner = _box(space, {"class": "dk-reach"}) * is_alone + "".join(map(_token, tokens))
            drawn.append(tag("g", inner, {**own, **(_BUTTON if legal else {"role": "img"})}))
    return drawn + targets


def _token(token: Token) -> str:
    x, y, size = token.spot
    disc = tag("circle", "", {"r": _numbers(0.44 * size)})
    inner = tag("g", disc + _label(token.label, (0, 0, size), 0.7 * size))
    own = {"transform": f"translate({_numbers(x, y)})", "data-count": str(token.number)}
    return tag("g", inner, {"class": "dk-piece", **own})
