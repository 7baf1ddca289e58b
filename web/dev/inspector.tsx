/** The match's state as a tree, and its hit boxes. The dev server decodes a snapshot for both. */

import { useEffect, useState } from "preact/hooks";
import type { Stage } from "../player/stage.ts";
import type { Workbench } from "./workbench.ts";

type Tree = [name: string, summary: string, children: Tree[] | number];

const TREE_MS = 250;
const BOXES_MS = 30;

export function Inspector({ bench }: { bench: Workbench }) {
  const [opened, setOpened] = useState<string[]>([]);
  const [boxes, setBoxes] = useState(false);
  const [tree, setTree] = useState<Tree>(["game", "", 1]);

  useEffect(() => {
    let isCurrent = true;
    const overlay = Object.assign(document.createElement("canvas"), { className: "hit-boxes" });
    async function look() {
      const stage = bench.active?.stage;
      const answer = stage?.rules && stage.isShowing && (await inspect(stage, opened, boxes));
      if (!isCurrent) return;
      if (answer) setTree(answer.tree);
      if (answer && boxes && stage.isShowing) drawBoxes(overlay, stage, answer.boxes);
      setTimeout(look, boxes ? BOXES_MS : TREE_MS);
    }
    if (boxes || opened.includes("")) look();
    return () => {
      isCurrent = false;
      overlay.remove();
    };
  }, [opened, boxes]);

  function branch([name, summary, children]: Tree, path: string) {
    const isOpen = opened.includes(path);
    const toggle = () => setOpened(isOpen ? opened.filter((p) => p !== path) : [...opened, path]);
    return (
      <li key={name}>
        <button type="button" disabled={!children} aria-expanded={isOpen} onClick={toggle}>
          <b>{name}</b> {summary}
        </button>
        {isOpen && Array.isArray(children) && (
          <ul>{children.map((child) => branch(child, `${path}/${child[0]}`))}</ul>
        )}
      </li>
    );
  }

  return (
    <section>
      <h2>State</h2>
      <label>
        <input type="checkbox" checked={boxes} onChange={() => setBoxes(!boxes)} /> Hit boxes
      </label>
      <ul class="tree">{branch(tree, "")}</ul>
    </section>
  );
}

async function inspect({ rules, files }: Stage, opened: string[], boxes: boolean) {
  const image = btoa(Array.from(rules!.image(), (byte) => String.fromCharCode(byte)).join(""));
  const body = JSON.stringify({ build: files.build, image, opened, boxes });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch("/dev/inspect", request).catch(() => undefined);
  return response?.ok ? ((await response.json()) as { tree: Tree; boxes: number[][] }) : undefined;
}

function drawBoxes(overlay: HTMLCanvasElement, { element, input }: Stage, boxes: number[][]) {
  if (overlay.parentElement !== element) element.append(overlay);
  overlay.width = element.clientWidth;
  overlay.height = element.clientHeight;
  input.call("view_camera");
  const [left, top, cos, sin] = input.floats.subarray(input.resultStart, input.resultEnd);
  const context = overlay.getContext("2d")!;
  context.setTransform(cos, sin, -sin, cos, left, top);
  context.lineWidth = 1.5 / Math.hypot(cos, sin);
  context.strokeStyle = "#4dff88";
  for (const [x, y, size, height] of boxes) {
    context.beginPath();
    if (height === undefined) context.arc(x, y, size, 0, Math.PI * 2);
    else context.rect(x, y, size, height);
    context.stroke();
  }
}
