// The layout that a game and a replay share: a stage, and a side that a phone opens as a sheet.

import { type ComponentChild, createRef, render } from "preact";
import { TopBar } from "../frame.tsx";
import { Cell } from "../shared/cell.ts";
import { useCell } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { openSheet } from "../shared/overlays.tsx";

interface Props {
  title: string;
  /** Without a name, there is no side. */
  sideName?: string;
  side(): ComponentChild;
  tools?: ComponentChild;
}

const roomy = matchMedia("(min-width: 1000px) and (min-height: 480px)");
const isRoomy = new Cell(roomy.matches);
roomy.onchange = () => isRoomy.set(roomy.matches);

export function showTheatre(root: HTMLElement, { title, sideName, side, tools }: Props) {
  const stage = createRef<HTMLElement>();
  const banner = createRef<HTMLDivElement>();

  function Theatre() {
    const isBeside = useCell(isRoomy);
    return (
      <>
        <TopBar title={title}>
          {tools}
          {sideName && !isBeside && (
            <button type="button" aria-label={sideName} onClick={() => openSheet(title, side)}>
              <Icon name="trophy" />
            </button>
          )}
        </TopBar>
        <div class="theatre">
          <main class="stage" ref={stage} />
          {sideName && isBeside && (
            <aside class="site" aria-label={sideName}>
              {side()}
            </aside>
          )}
        </div>
        <div class="banner" ref={banner} />
      </>
    );
  }

  render(<Theatre />, root);
  return { stage: stage.current!, banner: banner.current! };
}
