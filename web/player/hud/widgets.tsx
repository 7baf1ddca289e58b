// The nodes that keep some state of their own in the page.

import { type ComponentChildren, Fragment, h, render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AssetUrl } from "./assets.ts";
import type { Store } from "./store.ts";
import type { UiNode } from "./wire.ts";

interface WidgetProps {
  node: UiNode;
  shared: object;
}

type Send = (type: string, value?: string) => void;

export function TextInput({ node: { props }, shared, send }: WidgetProps & { send: Send }) {
  const value = props.value ?? "";
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return (
    <input
      {...shared}
      value={draft}
      placeholder={props.text}
      maxLength={Number(props.max)}
      autocomplete="off"
      enterkeyhint={props.submit ? "send" : "done"}
      onInput={({ currentTarget }) => {
        setDraft(currentTarget.value);
        if (props.change) send("change", currentTarget.value);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.currentTarget.blur();
        if (!props.submit) return;
        send("submit", event.currentTarget.value);
        setDraft(value);
      }}
    />
  );
}

export function Dialog({
  node: { props },
  shared,
  send,
  children,
}: WidgetProps & { send: Send; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (props.hidden) return;
    const before = document.activeElement as HTMLElement | null;
    box.current?.focus();
    return () => before?.focus();
  }, [props.hidden]);
  const close = () => props.close && send("close");
  return (
    // biome-ignore lint/a11y: Escape and the close button do the same by keyboard
    <div
      class="ui-backdrop"
      hidden={!!props.hidden}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <div
        {...shared}
        ref={box}
        role="dialog"
        aria-modal="true"
        aria-label={props.label ?? props.text}
        tabIndex={-1}
      >
        {props.text && <h2 class="ui-heading">{props.text}</h2>}
        {children}
        {props.close && (
          <button
            type="button"
            class="ui-close"
            aria-label="Close"
            data-hotkey="Escape"
            onClick={close}
          >
            ×
          </button>
        )}
      </div>
    </div>
  );
}

/** Mounts `export function Name(element, store, preact)`, which may return its own undoing. */
export function AuthorComponent({
  node: { props },
  shared,
  store,
  assetUrl,
}: WidgetProps & { store: Store; assetUrl: AssetUrl }) {
  const box = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => {
    const element = box.current!;
    const name = props.name ?? "";
    const url = assetUrl("components.js");
    let isWanted = true;
    let unmount: (() => void) | undefined;

    function useSlice(slice: string) {
      const [, redraw] = useState({});
      useLayoutEffect(() => store.subscribe(() => redraw({}), slice), [slice]);
      return store.getState().slices[slice];
    }

    async function mount() {
      const start = url && (await import(url))[name];
      if (!start) throw new Error(`assets/components.js exports no function named ${name}`);
      const preact = { h, Fragment, render, useEffect, useRef, useState, useSlice };
      if (isWanted) unmount = start(element, store, preact);
    }

    mount().catch((error) => {
      reportError(error);
      setProblem(String(error));
    });
    return () => {
      isWanted = false;
      unmount?.();
      render(null, element);
    };
  }, [props.name]);
  return (
    <div {...shared}>
      <div ref={box} />
      {problem}
    </div>
  );
}
