// Turns each kind of node into elements.

import type { ComponentChild } from "preact";
import type { AssetUrl } from "./assets.ts";
import { watchLongPress, watchSwipe } from "./gestures.ts";
import type { Popups } from "./popups.tsx";
import type { Store } from "./store.ts";
import { AuthorComponent, Dialog, TextInput } from "./widgets.tsx";
import type { UiNode } from "./wire.ts";

interface Services {
  store: Store;
  assetUrl: AssetUrl;
  popups: Popups;
}

const focusOnMount = (element: HTMLElement | null) => queueMicrotask(() => element?.focus());
const ownerOf = (event: Event) => event.currentTarget as HTMLInputElement;

export function createRenderer({ store, assetUrl, popups }: Services) {
  // Preact skips a component whose element is the very one that it had before.
  const rendered = new WeakMap<UiNode, ComponentChild>();

  function renderNode(node: UiNode): ComponentChild {
    if (!rendered.has(node)) rendered.set(node, <Node key={node.props.key} node={node} />);
    return rendered.get(node);
  }

  function Node({ node }: { node: UiNode }) {
    const { kind, props, path } = node;
    const send = (type: string, value?: string) => store.dispatch({ type, value, path });
    const shared = { ...appearance(node), ...gestures(node, send) };
    const children = node.children.map(renderNode);

    switch (kind) {
      case "":
      case "tooltip":
      case "menu":
        return null;
      case "text":
        return <div {...shared}>{props.text}</div>;
      case "heading":
        return <h2 {...shared}>{props.text}</h2>;
      case "option":
        return <option value={props.text ?? ""}>{props.text}</option>;
      case "image": {
        const size = Number(props.size) || undefined;
        const source = assetUrl(props.name ?? "");
        const picture = { src: source, width: size, height: size, draggable: false };
        return <img {...shared} {...picture} aria-label={undefined} alt={props.label ?? ""} />;
      }
      case "bar": {
        const percent = Number(props.value) / 10;
        const name = props.label ?? props.text ?? "Progress";
        const value = { "aria-valuenow": percent, "aria-valuetext": props.text };
        return (
          <div {...shared} {...value} role="progressbar" aria-label={name}>
            <div class="ui-fill" style={{ width: `${percent}%` }} />
            {props.text && <span class="ui-label">{props.text}</span>}
          </div>
        );
      }
      case "hotkey":
      case "button": {
        const hasMenu = hasChild(node, "menu");
        const click = (event: Event) => {
          if (props.disabled) return;
          if (hasMenu) popups.show("menu", node, ownerOf(event));
          if (props.click) send("click");
        };
        return (
          <button
            {...shared}
            type="button"
            aria-label={props.label ?? (props.text || children.length ? undefined : props.name)}
            aria-pressed={props.pressed as "true" | "false" | undefined}
            aria-disabled={props.disabled ? true : undefined}
            aria-expanded={hasMenu ? false : undefined}
            onClick={click}
          >
            {props.name && <img class="ui-icon" src={assetUrl(props.name)} alt="" />}
            {props.text && <span class="ui-label">{props.text}</span>}
            {children}
          </button>
        );
      }
      case "toggle":
      case "slider":
      case "choice": {
        const change = (event: Event) => {
          const { checked, value } = ownerOf(event);
          send("change", kind === "toggle" ? (checked ? "1" : "") : value);
        };
        const { min, max, value } = props;
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: each branch is a control
          <label {...shared}>
            <span class="ui-label">{props.text}</span>
            {kind === "toggle" ? (
              <input type="checkbox" checked={!!value} onChange={change} />
            ) : kind === "slider" ? (
              <input type="range" min={min} max={max} value={value} onInput={change} />
            ) : (
              <select value={value ?? ""} onChange={change}>
                {children}
              </select>
            )}
          </label>
        );
      }
      case "input":
        return <TextInput node={node} shared={shared} send={send} />;
      case "dialog":
        return (
          <Dialog node={node} shared={shared} send={send}>
            {children}
          </Dialog>
        );
      case "component":
        return <AuthorComponent node={node} shared={shared} store={store} assetUrl={assetUrl} />;
      default:
        return (
          <div {...shared} role={props.label ? "group" : undefined}>
            {children}
          </div>
        );
    }
  }

  function gestures(node: UiNode, send: (type: string, value: string) => void) {
    const { swipe, hover } = node.props;
    const hasTooltip = hasChild(node, "tooltip");
    if (!swipe && !hover && !hasTooltip) return {};
    const enter = (anchor: HTMLElement) => {
      if (hasTooltip) popups.show("tooltip", node, anchor);
      if (hover) send("hover", "1");
    };
    const leave = () => {
      if (hasTooltip) popups.close("tooltip");
      if (hover) send("hover", "");
    };
    return {
      "data-gesture": swipe ? "swipe" : "hover",
      tabIndex: hasTooltip && node.kind !== "button" ? 0 : undefined,
      onFocus: (event: Event) => enter(ownerOf(event)),
      onBlur: leave,
      onPointerEnter: (event: PointerEvent) =>
        event.pointerType !== "touch" && enter(ownerOf(event)),
      onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && leave(),
      onContextMenu: (event: Event) => event.preventDefault(),
      onPointerDown(event: PointerEvent) {
        const anchor = ownerOf(event);
        if (swipe) watchSwipe(event, (direction) => send("swipe", direction));
        if (hasTooltip && event.pointerType === "touch") {
          watchLongPress(event, () => popups.show("tooltip", node, anchor));
        }
      },
    };
  }

  return renderNode;
}

function hasChild(node: UiNode, kind: string): boolean {
  return node.children.some((child) => child.kind === kind);
}

/** The attributes that every kind of node has. */
function appearance({ kind, props }: UiNode) {
  const style: Record<string, string | undefined> = {};
  for (const name in props) if (name[0] === ":") style[name.slice(1)] = props[name];
  if (Number(props.columns)) style["--ui-columns"] = `repeat(${props.columns}, 1fr)`;
  return {
    class: `ui-${kind} ${props.style ?? ""}`,
    style,
    hidden: !!props.hidden,
    ref: props.focused && !props.hidden ? focusOnMount : undefined,
    "aria-label": props.label,
    "aria-live": props.live ? ("polite" as const) : undefined,
    "aria-keyshortcuts": props.hotkey,
    "data-hotkey": props.hotkey,
    "data-anchor": props.anchor,
  };
}
