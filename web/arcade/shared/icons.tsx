const PATHS = {
  tick: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14 5l-7 7 7 7",
  start: "M8 5.5v13l11-6.5z",
  friends:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2.5 20c.5-4 3-6 6.5-6s6 2 6.5 6M16 4.5a3.5 3.5 0 010 6M18.5 14.5c1.7 1 2.7 2.8 3 5.5",
  person: "M12 11a4 4 0 100-8 4 4 0 000 8zM4.5 21c.5-4.5 3.5-6.5 7.5-6.5s7 2 7.5 6.5",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H3c0 3 1.5 5 4.5 5M17 6h4c0 3-1.5 5-4.5 5M12 14v6M8 20h8",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  gem: "M7 4h10l4 6-9 11-9-11zM3 10h18",
  link: "M9 15l6-6M11 6l1-1a4.5 4.5 0 017 7l-1 1M13 18l-1 1a4.5 4.5 0 01-7-7l1-1",
  more: "M5 12h.1M12 12h.1M19 12h.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
