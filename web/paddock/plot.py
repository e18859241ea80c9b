"""Draws a picture with matplotlib."""

from __future__ import annotations

import textwrap
from typing import Any

from .picture import PIXEL_COLOURS, Picture


def draw_plot(picture: Picture, ax: Any) -> Any:
    try:
        from matplotlib import collections, colors, pyplot, transforms
    except ImportError as error:
        raise ImportError("plot() needs matplotlib: python -m pip install matplotlib. svg() needs nothing.") from error

    if ax is None:
        ax = pyplot.subplots(constrained_layout=True)[1]
    if picture.raster:
        rows, size, (x, y, yaw) = picture.raster
        ax.imshow(
            [list(row) for row in rows],
            cmap=colors.ListedColormap(PIXEL_COLOURS),
            vmin=0,
            vmax=len(PIXEL_COLOURS) - 1,
            origin="upper",
            extent=(0, len(rows[0]) * size, -len(rows) * size, 0),
            transform=transforms.Affine2D().rotate(yaw).translate(x, y) + ax.transData,
        )
    for lines, colour, width, opacity, label in picture.shapes:
        style = {"edgecolors": colour, "linewidths": width, "label": label}
        if opacity:
            ax.add_collection(collections.PolyCollection(lines, facecolors=colors.to_rgba(colour, opacity), **style))
        else:
            ax.add_collection(collections.LineCollection(lines, **style))
    for at, colour, label in picture.marks:
        ax.plot(*at, "o", color=colour, label=label)

    left, bottom, right, top = picture.bounds()
    margin = 0.01 * max(right - left, top - bottom)
    ax.set(xlim=(left - margin, right + margin), ylim=(bottom - margin, top + margin))
    ax.set(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    # Between two dollar signs, matplotlib would read a formula.
    ax.set_title(textwrap.fill(picture.caption, 70).replace("$", r"\$"), fontsize="medium")
    if ax.get_legend_handles_labels()[1]:
        ax.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    return ax
