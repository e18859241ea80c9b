"""Draws a picture as SVG."""

from __future__ import annotations

import base64
import html
import itertools
import math
import struct
import textwrap
import zlib

from .picture import INK, PIXEL_COLOURS, Picture, Point, Raster

# In pixels.
_WIDTH, _MAX_HEIGHT, _MARGIN, _LINE_HEIGHT, _LETTER_WIDTH = 640, 480, 10, 18, 7


def _png(rows: list[bytes]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    bit_depth, has_palette, no_filter = 8, 3, b"\0"
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBB3x", len(rows[0]), len(rows), bit_depth, has_palette))
        + chunk(b"PLTE", bytes.fromhex("".join(colour[1:] for colour in PIXEL_COLOURS)))
        + chunk(b"IDAT", zlib.compress(b"".join(no_filter + row for row in rows)))
        + chunk(b"IEND", b"")
    )


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{html.escape(text)}</text>'


def _image(raster: Raster, corner: str, scale: float) -> str:
    size = raster.pixel_size * scale
    return (
        f'<image width="{len(raster.rows[0])}" height="{len(raster.rows)}" '
        f'style="image-rendering:{"pixelated" if size >= 1 else "auto"}" '
        f'transform="translate({corner}) rotate({-math.degrees(raster.corner[2]):g}) scale({size:g})" '
        f'href="data:image/png;base64,{base64.b64encode(_png(raster.rows)).decode()}"/>'
    )


def _legend(picture: Picture, scale: float, y: float) -> list[str]:
    """A scale bar, and the meaning of each colour."""
    power = 10 ** math.floor(math.log10(100 / scale))
    metres = max(step * power for step in (1, 2, 5) if step == 1 or step * power * scale <= 100)
    x = metres * scale
    parts = [f'<path d="M0 {y - 8}v6h{x:.1f}v-6" fill="none" stroke="{INK}"/>', _text(x + 6, y, f"{metres:g} m")]
    x += 70
    colours = {each.label: each.colour for each in picture.shapes if each.label}
    colours.update((each.label, each.colour) for each in picture.marks if each.label)
    for label, colour in colours.items():
        parts += [f'<rect x="{x:.0f}" y="{y - 10}" width="10" height="10" fill="{colour}"/>', _text(x + 14, y, label)]
        x += 28 + _LETTER_WIDTH * len(label)
    return parts


def draw_svg(picture: Picture) -> str:
    left, bottom, right, top = picture.bounds()
    scale = min(_WIDTH / (right - left), _MAX_HEIGHT / (top - bottom))
    width, height = math.ceil((right - left) * scale), math.ceil((top - bottom) * scale)

    def pixel(point: Point) -> str:
        return f"{(point[0] - left) * scale:.1f} {(top - point[1]) * scale:.1f}"

    def line_data(line: list[Point]) -> str:
        """Leaves out each point that is in the same pixel as the one before it, but never an end."""
        groups = itertools.groupby(line[:-1], lambda point: (round(point[0] * scale), round(point[1] * scale)))
        return "M" + " ".join(map(pixel, [*(next(group) for _, group in groups), line[-1]]))

    parts = []
    if picture.raster:
        parts.append(_image(picture.raster, pixel((picture.raster.corner[0], picture.raster.corner[1])), scale))
    for shape in picture.shapes:
        fill = f'fill="{shape.colour}" fill-opacity="{shape.opacity}"' if shape.opacity else 'fill="none"'
        parts.append(f'<g {fill} stroke="{shape.colour}" stroke-width="{shape.width}">')
        parts += [f'<path d="{line_data(line)}"/>' for line in shape.lines]
        parts.append("</g>")
    parts += [f'<circle transform="translate({pixel(at)})" r="4" fill="{colour}"/>' for at, colour, _ in picture.marks]

    # Polygons may reach beyond the wall. An inner <svg> cuts them off.
    box = (-_MARGIN / 2, -_MARGIN / 2, width + _MARGIN, height + _MARGIN)
    inner = '<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">'.format(*box)
    parts = [inner, *parts, "</svg>"]

    y = height + _MARGIN + _LINE_HEIGHT
    parts += _legend(picture, scale, y)
    for line in textwrap.wrap(picture.caption, _WIDTH // _LETTER_WIDTH):
        y += _LINE_HEIGHT
        parts.append(_text(0, y, line))
    size = f'width="{_WIDTH + 2 * _MARGIN}" height="{y + 2 * _MARGIN}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="{INK}" '
        f'fill-rule="evenodd" stroke-linejoin="round"><rect {size} fill="#fff"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{"".join(parts)}</g></svg>'
    )
