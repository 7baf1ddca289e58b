// What goes under the Play button: options, boosters, and the way to the rooms.

import { useState } from "preact/hooks";
import type { RoomRequest } from "../../player/net/types.ts";
import { send } from "../api/http.ts";
import type { Game, OpenRoom, Options } from "../api/types.ts";
import type { Cell } from "../shared/cell.ts";
import { capitalised } from "../shared/format.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { openSheet } from "../shared/overlays.tsx";
import { Select } from "../shared/parts.tsx";
import { gameApi } from "../shared/site.ts";
import { useProfile } from "./progress.ts";

export interface Choices {
  options: Options;
  boosters: string[];
}

interface Props {
  game: Game;
  choices: Cell<Choices>;
  onJoin(request: RoomRequest): void;
}

const MOST_VALUES_LISTED = 100;

export function Lobby({ game, choices, onJoin }: Props) {
  const { options, boosters } = useCell(choices);
  const profile = useProfile(game);
  // In a world of zones, Play itself leads to the others.
  if (game.zones.length) return null;
  const owned = game.items.filter(({ id, kind }) => kind === "booster" && profile?.items[id]);

  function toggleBooster(id: string) {
    const others = boosters.filter((other) => other !== id);
    choices.set({ options, boosters: boosters.includes(id) ? others : [...others, id] });
  }

  function openRooms() {
    openSheet("Team up", (close) => {
      const join = (request: RoomRequest) => {
        close();
        onJoin(request);
      };
      return <Rooms game={game} first={options} onJoin={join} />;
    });
  }

  return (
    <div class="choices">
      {/* A game's own menu knows best what a player may pick. */}
      {!game.view.menu && (
        <>
          <OptionLists
            game={game}
            options={options}
            onChange={(options) => choices.set({ options, boosters })}
          />
          {owned.map(({ id, name, description }) => (
            <label key={id} class="button" title={description}>
              <input
                type="checkbox"
                checked={boosters.includes(id)}
                onChange={() => toggleBooster(id)}
              />
              {name} ×{profile?.items[id]}
            </label>
          ))}
        </>
      )}
      {game.seats[1] > 1 && (
        <button type="button" onClick={openRooms}>
          <Icon name="friends" /> Team up
        </button>
      )}
    </div>
  );
}

function OptionLists(props: { game: Game; options: Options; onChange(options: Options): void }) {
  const { game, options, onChange } = props;
  return game.options
    .filter(({ values }) => values.length <= MOST_VALUES_LISTED)
    .map(({ name, label, values, default: initial }) => {
      const title = label || capitalised(name);
      return (
        <Select
          key={name}
          label={title}
          value={options[name] ?? initial}
          options={values.map((value) => [value, `${title}: ${capitalised(String(value))}`])}
          onChange={(value) => onChange({ ...options, [name]: value })}
        />
      );
    });
}

function Rooms({ game, first, onJoin }: Omit<Props, "choices"> & { first: Options }) {
  const [options, setOptions] = useState(first);
  const open = useLoad(() => send<{ rooms: OpenRoom[] }>("GET", `${gameApi(game)}/rooms`), []);
  return (
    <>
      <div class="actions">
        <OptionLists game={game} options={options} onChange={setOptions} />
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={() => onJoin({ mode: "create", options })}>
          Create room
        </button>
        <button type="button" onClick={() => onJoin({ mode: "quick", options })}>
          Quick match
        </button>
      </div>
      <p class="muted">
        A new room has a link to send to friends. A quick match is open to anyone.
      </p>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          const code = String(new FormData(event.currentTarget).get("code")).trim();
          onJoin({ mode: "code", code, options, watch: event.submitter?.id === "watch-room" });
        }}
      >
        <input
          name="code"
          aria-label="Room code"
          placeholder="Room code"
          pattern="\s*[A-Za-z0-9]{1,16}\s*"
          title="1 to 16 letters or digits"
          autocomplete="off"
          required
        />
        <button type="submit">Join</button>
        <button type="submit" id="watch-room">
          Watch
        </button>
      </form>
      <ul class="rows" aria-label="Open rooms">
        {open.data?.rooms.map(({ code, players, capacity, options }) => (
          <li key={code}>
            <span class="grow">
              {players} of {capacity} seats taken
              <small>{Object.values(options).map(String).map(capitalised).join(" · ")}</small>
            </span>
            <button type="button" onClick={() => onJoin({ mode: "code", code })}>
              Join {code}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
