// Small pieces that several pages use.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { hueOf } from "./format.ts";
import { type Loaded, useTask } from "./hooks.ts";
import { Icon, type IconName } from "./icons.tsx";

export function Avatar({ name, online }: { name: string; online?: boolean }) {
  return (
    <span
      class="avatar"
      style={{ "--hue": hueOf(name) }}
      data-initial={[...name][0]?.toUpperCase()}
      data-online={online}
      aria-hidden="true"
    />
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick(): void }) {
  const { icon, label, onClick } = props;
  return (
    <button type="button" class="plain" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function Problem({ children }: { children?: string }) {
  if (!children) return null;
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

/** What stands in for data that is on its way, or could not be loaded. */
export function Pending({ of }: { of: Loaded<unknown> }) {
  if (!of.error) return of.data ? null : <p class="empty">Loading…</p>;
  return (
    <div class="empty">
      <p>{of.error}</p>
      <button type="button" onClick={of.reload}>
        Try again
      </button>
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [value: T, text: string][];
  onChange(value: T): void;
}

/** A row of buttons, one of them pressed. With nothing to choose, it is not there. */
export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  if (options.length < 2) return null;
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={text}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  if (options.length < 2) return null;
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
    >
      {options.map(([, text], index) => (
        <option key={text} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes) {
  return (
    <label class="field">
      {label}
      <input required autocapitalize="off" {...(input as object)} />
    </label>
  );
}

interface FormProps {
  submit: string;
  /** Gets each named field's text. What it throws shows under the form. */
  onSubmit(fields: Record<string, string>, form: HTMLFormElement): Promise<unknown>;
  inline?: boolean;
  children: ComponentChildren;
}

export function Form({ submit, onSubmit, inline, children }: FormProps) {
  const task = useTask();
  return (
    <form
      class={inline ? "inline" : "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
        task.run(() => onSubmit(fields, form));
      }}
    >
      {children}
      <button type="submit" class="primary" aria-busy={task.busy}>
        {submit}
      </button>
      <Problem>{task.error}</Problem>
    </form>
  );
}
