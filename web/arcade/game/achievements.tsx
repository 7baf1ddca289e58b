import type { Achievement, Game, Profile } from "../api/types.ts";
import { date, number } from "../shared/format.ts";
import { Emblem } from "./emblem.tsx";
import { describeAmounts, useProfile } from "./progress.ts";

export function Achievements({ game }: { game: Game }) {
  const profile = useProfile(game);
  const all = game.achievements;
  const won = all.filter(({ id }) => profile?.achievements[id]);
  const rest = all.filter((achievement) => !won.includes(achievement));
  return (
    <div class="stack">
      <label class="field">
        {won.length} of {all.length} unlocked
        <progress value={won.length} max={all.length} />
      </label>
      <ul class="tiles">
        {[...won, ...rest].map((achievement) => (
          <Tile key={achievement.id} game={game} achievement={achievement} profile={profile} />
        ))}
      </ul>
    </div>
  );
}

function Tile(props: { game: Game; achievement: Achievement; profile?: Profile }) {
  const { id, name, description, counter, goal, reward, hidden, icon } = props.achievement;
  const wonAt = props.profile?.achievements[id];
  const isSecret = hidden && !wonAt;
  const count = Math.min(goal, (counter && props.profile?.counters[counter]) || 0);
  const prize = describeAmounts(props.game, reward);
  return (
    <li class={wonAt ? "won" : "locked"}>
      <span class="emblem">
        <Emblem icon={isSecret ? "" : icon} otherwise={isSecret ? "lock" : "trophy"} />
      </span>
      <div class="grow">
        <strong>{isSecret ? "A secret" : name}</strong>
        <p class="muted">{isSecret ? "Keep playing to find out." : description}</p>
        {!wonAt && !isSecret && counter && (
          <label class="count">
            <progress value={count} max={goal} />
            {number(count)} / {number(goal)}
          </label>
        )}
        {wonAt ? <small>Unlocked {date(wonAt)}</small> : prize && <small>Reward: {prize}</small>}
      </div>
    </li>
  );
}
