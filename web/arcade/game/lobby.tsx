// What goes under the Play button: options, boosters, and the ways into a room.

import type { RoomRequest } from "../../player/net/types.ts";
import type { Game, OptionValue } from "../api/types.ts";
import type { Cell } from "../shared/cell.ts";
import { capitalised } from "../shared/format.ts";
import { useCell } from "../shared/hooks.ts";
import { openSheet } from "../shared/overlays.tsx";
import { Field, Select } from "../shared/parts.tsx";
import { useProfile } from "./progress.ts";

export interface Choices {
  options: Record<string, OptionValue>;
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
  const hasRooms = game.seats[1] > 1;
  const hasZones = !!game.zones?.length;
  // A game's own menu knows best which options a player may pick; rooms are made from here.
  const offersChoices = !hasZones && (hasRooms || !game.view?.menu);
  const listed = game.options.filter(({ values }) => values.length <= MOST_VALUES_LISTED);
  const owned = game.items.filter(({ id, kind }) => kind === "booster" && profile?.items[id]);

  function toggleBooster(id: string) {
    const others = boosters.filter((other) => other !== id);
    choices.set({ options, boosters: boosters.includes(id) ? others : [...others, id] });
  }

  return (
    <>
      {offersChoices && (
        <div class="choices">
          {listed.map(({ name, label, values, default: initial }) => (
            <Select
              key={name}
              label={label || capitalised(name)}
              value={options[name] ?? initial}
              options={values.map((value) => [
                value,
                `${label || capitalised(name)}: ${capitalised(String(value))}`,
              ])}
              onChange={(value) =>
                choices.set({ boosters, options: { ...options, [name]: value } })
              }
            />
          ))}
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
        </div>
      )}
      {hasRooms && !hasZones && (
        <div class="choices">
          <button type="button" onClick={() => onJoin({ mode: "quick", options })}>
            Quick match
          </button>
          <button type="button" onClick={() => onJoin({ mode: "create", options })}>
            Create room
          </button>
          <button type="button" onClick={() => askForCode(onJoin)}>
            Join by code
          </button>
        </div>
      )}
    </>
  );
}

function askForCode(onJoin: Props["onJoin"]) {
  openSheet("Join a room", (close) => (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const code = String(new FormData(event.currentTarget).get("code")).trim();
        close();
        onJoin({ mode: "code", code, watch: event.submitter?.id === "watch-room" });
      }}
    >
      <Field
        label="Room code"
        name="code"
        pattern="\s*[A-Za-z0-9]{1,16}\s*"
        title="1 to 16 letters or digits"
        autocomplete="off"
        autofocus
      />
      <div class="actions">
        <button type="submit" class="primary">
          Join
        </button>
        <button type="submit" id="watch-room">
          Watch
        </button>
      </div>
    </form>
  ));
}
