/** Makes the gradients that `truetick/engine/view/paint.py` describes. */

export function makeGradient(
  context: CanvasRenderingContext2D,
  recipe: string,
  x: number,
  y: number,
  width: number,
  height: number,
): CanvasGradient {
  const [kind, shape, ...stops] = recipe.split("|");
  const middleX = x + width / 2;
  const middleY = y + height / 2;
  let gradient: CanvasGradient;
  if (kind === "linear") {
    const angle = (Number(shape) * Math.PI) / 180;
    const reachX = (Math.cos(angle) * width) / 2;
    const reachY = (Math.sin(angle) * height) / 2;
    gradient = context.createLinearGradient(
      middleX - reachX,
      middleY - reachY,
      middleX + reachX,
      middleY + reachY,
    );
  } else {
    const [across, down] = shape.split(" ").map((percent) => Number(percent) / 100);
    const radius = Math.max(Math.abs(width), Math.abs(height)) / 2;
    gradient = context.createRadialGradient(
      x + across * width,
      y + down * height,
      0,
      middleX,
      middleY,
      radius,
    );
  }
  for (const [index, stop] of stops.entries()) {
    const [, color, percent] = /^(.*?)(?:\s+([\d.]+)%)?$/.exec(stop) ?? [];
    const place = percent ? Number(percent) / 100 : index / Math.max(1, stops.length - 1);
    gradient.addColorStop(Math.min(1, place), color);
  }
  return gradient;
}
