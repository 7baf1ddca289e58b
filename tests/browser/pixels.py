"""What is really on the screen."""

import io
from itertools import product

from PIL import Image

ONLY_WEBGL = """* { visibility: hidden !important; background: black !important }
[data-layer=webgl] { visibility: visible !important }"""


def pixels_where(page, test):
    """The places of the WebGL layer's pixels that pass `test(r, g, b)`."""
    image = Image.open(io.BytesIO(page.screenshot(style=ONLY_WEBGL, scale="css"))).convert("RGB")
    pixels = image.load()
    return {at for at in product(range(image.width), range(image.height)) if test(*pixels[at])}


def patches(pixels):
    """The sizes of the connected groups."""
    left, sizes = set(pixels), []
    while left:
        patch = [left.pop()]
        for x, y in patch:
            near = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= near
            patch += near
        sizes.append(len(patch))
    return sizes
