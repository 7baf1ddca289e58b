"""Checks a page with axe-core."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
RUN = """async (selector) => {
    const ending = (animation) => animation.effect.getTiming().iterations < Infinity;
    await Promise.allSettled(document.getAnimations().filter(ending).map((a) => a.finished));
    const { violations } = await axe.run(selector ?? document);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def violations(page, selector=None):
    page.evaluate(AXE.read_text())
    return page.evaluate(RUN, selector)
