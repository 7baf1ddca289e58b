"""What is really on the screen."""

import base64

ONLY_WEBGL = """* { visibility: hidden !important; background: black !important }
[data-layer=webgl] { visibility: visible !important }"""
READ = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const found = [];
    for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = data.subarray(at, at + 3);
        if (TEST) found.push(at / 4);
    }
    return [image.width, found.join()];
}"""


def pixels_where(page, test):
    """The places of the WebGL layer's pixels that pass a JavaScript test of `r`, `g` and `b`."""
    png = page.screenshot(style=ONLY_WEBGL, scale="css")
    width, found = page.evaluate(READ.replace("TEST", test), base64.b64encode(png).decode())
    return {(int(at) % width, int(at) // width) for at in found.split(",") if at}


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
