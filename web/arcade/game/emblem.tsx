import type { Assets } from "../../player/assets.ts";
import { Cell } from "../shared/cell.ts";
import { useCell } from "../shared/hooks.ts";
import { Icon, type IconName } from "../shared/icons.tsx";

/** The game's assets, once the player has loaded them. */
export const assets = new Cell<Assets | null>(null);

/** The picture that a declaration names as its `icon`, or else one of ours. */
export function Emblem({ icon, otherwise }: { icon: string; otherwise: IconName }) {
  const image = useCell(assets)?.image(icon);
  return image ? <img class="picture" src={image.src} alt="" /> : <Icon name={otherwise} />;
}
