import { useEffect, useState } from "preact/hooks";
import { account, request } from "../api/client.ts";
import { send, serverUrl } from "../api/http.ts";
import type { Entry, Game, Period } from "../api/types.ts";
import { dateAndTime, number } from "../shared/format.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { Pending, Segments, Select } from "../shared/parts.tsx";
import { gameApi } from "../shared/site.ts";
import { latestRun, useProgressVersion } from "./progress.ts";

type View = "top" | "around" | "friends";

const PAGE = 20;
const MOST_PLAYER_COUNTS = 16;
const PERIODS: Record<Period, string> = { all: "All time", weekly: "This week", daily: "Today" };
const VIEWS: Record<View, [name: string, whenEmpty: string]> = {
  top: ["Top", "No scores yet. First place is yours for the taking."],
  around: ["Around me", "Finish a run to take your place on this board."],
  friends: ["My friends", "Neither you nor a friend has a score here yet."],
};

function countFrom(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

export function Leaderboard({ game }: { game: Game }) {
  const { boards, seats, rules_version } = game;
  const run = useCell(latestRun);
  const ranked = boards.find(({ id }) => id === run?.board) ?? boards[0];
  const first = {
    board: ranked.id,
    period: ranked.periods[0],
    players: run?.players ?? seats[0],
    version: rules_version,
    view: "top" as View,
    offset: 0,
  };
  const [query, setQuery] = useState(first);
  useEffect(() => setQuery(first), [first.board, first.players]);
  const change = (changed: Partial<typeof query>) => setQuery({ ...query, offset: 0, ...changed });
  const periodsOf = (id: string) => boards.find((board) => board.id === id)!.periods;
  const search = Object.entries({ ...query, limit: PAGE })
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join("&");
  const page = useLoad(
    () =>
      (query.view === "top" ? send : request)<{ total: number; entries: Entry[] }>(
        "GET",
        `${gameApi(game)}/leaderboard?${search}`,
      ),
    [search, useProgressVersion()],
  );
  const { entries, total = 0 } = page.data ?? {};

  return (
    <div class="stack">
      <div class="filters">
        <Select
          label="Board"
          value={query.board}
          options={boards.map(({ id, name }) => [id, name])}
          onChange={(board) => change({ board, period: periodsOf(board)[0] })}
        />
        <Select
          label="Period"
          value={query.period}
          options={periodsOf(query.board).map((period) => [period, PERIODS[period]])}
          onChange={(period) => change({ period })}
        />
        <Select
          label="Team size"
          value={query.players}
          options={countFrom(...seats)
            .slice(0, MOST_PLAYER_COUNTS)
            .map((count) => [count, count === 1 ? "Solo" : `${count} players`])}
          onChange={(players) => change({ players })}
        />
        <Select
          label="Rules version"
          value={query.version}
          options={countFrom(Math.max(1, rules_version - 9), rules_version)
            .reverse()
            .map((version) => [version, `Rules ${version}`])}
          onChange={(version) => change({ version })}
        />
      </div>
      <Segments
        label="Whose scores"
        value={query.view}
        options={Object.entries(VIEWS).map(([view, [name]]) => [view as View, name])}
        onChange={(view) => change({ view })}
      />
      <Pending of={page} />
      {entries?.length === 0 && <p class="empty">{VIEWS[query.view][1]}</p>}
      {!!entries?.length && <Table entries={entries} />}
      {query.view === "top" && total > PAGE && (
        <div class="spread">
          <button
            type="button"
            disabled={!query.offset}
            onClick={() => change({ offset: query.offset - PAGE })}
          >
            Higher
          </button>
          <span class="muted">{number(total)} ranked</span>
          <button
            type="button"
            disabled={query.offset + PAGE >= total}
            onClick={() => change({ offset: query.offset + PAGE })}
          >
            Lower
          </button>
        </div>
      )}
    </div>
  );
}

function Table({ entries }: { entries: Entry[] }) {
  const me = useCell(account);
  return (
    <table class="board" aria-label="Leaderboard">
      <thead class="unseen">
        <tr>
          {["Rank", "Name", "Score", "Replay"].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map(({ rank, name, account, score, replay, at }) => (
          <tr key={`${rank} ${account}`} aria-current={account === me?.id} title={dateAndTime(at)}>
            <td>
              <span class="rank" data-rank={rank}>
                {number(rank)}
              </span>
            </td>
            <td class="who">
              <bdi>{name}</bdi>
            </td>
            <td class="score">{number(score)}</td>
            <td>
              {replay && (
                <a
                  class="button plain"
                  href={serverUrl(`/replay/${replay}`)}
                  target={serverUrl("") ? "_blank" : undefined}
                  aria-label={`Watch the replay of ${name}`}
                  title="Watch the replay"
                >
                  <Icon name="start" />
                </a>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
