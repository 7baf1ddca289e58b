import { send } from "./api/http.ts";
import type { Entry, GameSummary } from "./api/types.ts";
import { TopBar } from "./frame.tsx";
import { hueOf, number, seats } from "./shared/format.ts";
import { useLoad } from "./shared/hooks.ts";
import { Icon } from "./shared/icons.tsx";
import { gameApi, playUrl, site } from "./shared/site.ts";

export function Home() {
  return (
    <>
      <TopBar />
      <main class="site home">
        <div class="welcome">
          <h1>
            Pick a game. <em>You're in.</em>
          </h1>
          <p>Nothing to install, no need to sign up. Every high score has a replay to watch.</p>
        </div>
        <ul class="games" data-count={site.games.length}>
          {site.games.map((game) => (
            <Card key={game.name} game={game} />
          ))}
        </ul>
      </main>
      <footer class="site">Written in Python, and made with Truetick.</footer>
    </>
  );
}

function Card({ game }: { game: GameSummary }) {
  const { title, description, ranked } = game;
  const path = `${gameApi(game)}/leaderboard?limit=1&players=${game.seats[0]}`;
  const top = useLoad(() => (ranked ? send<{ entries: Entry[] }>("GET", path) : undefined), []);
  const best = top.data?.entries[0];
  return (
    <li style={{ "--hue": hueOf(game.name) }}>
      <div class="cover" aria-hidden="true">
        {game.cover ? <img src={game.cover} alt="" /> : [...title][0]}
      </div>
      <div class="about">
        <h2>
          <a href={playUrl(game.name)}>{title}</a>
        </h2>
        <p class="muted">{description}</p>
        <div class="facts">
          <span>
            <Icon name="friends" /> {seats(game.seats)}
          </span>
          {!!best?.score && (
            <span class="record" title="The best score">
              <Icon name="trophy" /> {number(best.score)} <bdi class="name">{best.name}</bdi>
            </span>
          )}
        </div>
        <span class="go" aria-hidden="true">
          <Icon name="start" />
        </span>
      </div>
    </li>
  );
}

export function NotFound({ message }: { message: string }) {
  return (
    <>
      <TopBar />
      <main class="site home">
        <div class="welcome">
          <h1>Nothing here</h1>
          <p>{message}</p>
          <a class="button primary" href="/">
            See all games
          </a>
        </div>
      </main>
    </>
  );
}
