/** A game on a page: from its title screen, through matches, rooms and replays, and back. */

import { bigNumber, describeResult, line, main, row, traceback, volumeSlider } from "./cards.ts";
import { button, element } from "./dom.ts";
import { GameFiles } from "./files.ts";
import type { RoomSession } from "./net/session.ts";
import type { RoomRequest } from "./net/types.ts";
import { practiceTicket } from "./progress/device.ts";
import { Refusal } from "./progress/http.ts";
import { Progress } from "./progress/index.ts";
import { allRunsSent, keepRun, runsSent, uploadKeptRuns, uploadRun } from "./progress/runs.ts";
import { carryOut, settingsOf } from "./requests.ts";
import { showRoom } from "./rooms.ts";
import { StartRefused } from "./rules.ts";
import { Flag } from "./screen.ts";
import { type Mode, Shell } from "./shell.ts";
import { SoloSession } from "./solo.ts";
import { type Director, Stage } from "./stage.ts";
import type { Choices, FriendStatus, PlayerOptions, RunResult, Ticket } from "./types.ts";
import { publish } from "./window.ts";

const NO_CHOICES: Choices = { options: {}, boosters: [] };

/** Loads a game into `parent`, and shows its title screen. */
export async function createPlayer(parent: HTMLElement, options: PlayerOptions): Promise<Player> {
  const shell = new Shell(parent);
  try {
    const files = await GameFiles.open(options.base, options.listing);
    const bar = Object.assign(element("progress"), { value: 0, ariaLabel: "Loading" });
    if (files.listing.cover) shell.setPicture(files.url(files.listing.cover));
    shell.show("title", files.manifest.title, bar);
    await files.load((share) => {
      bar.value = share;
    });
    const { worker } = options;
    if (worker) navigator.serviceWorker?.register(worker.url, worker).catch(console.warn);
    return new Player(shell, files, options);
  } catch (error) {
    const reload = main("Reload", () => location.reload());
    shell.show("error", "The game did not load", line((error as Error).message), reload);
    throw error;
  }
}

export class Player implements Director {
  readonly stage: Stage;
  /** The kind of session that a solo match gets. The dev tools have their own. */
  Solo: new (...parts: ConstructorParameters<typeof SoloSession>) => SoloSession = SoloSession;
  room: RoomSession | undefined;
  private readonly progress: Progress;
  private readonly ended = new AbortController();
  /** The solo match, until its end has been dealt with. */
  private solo: SoloSession | undefined;
  private again = () => this.play();
  /** Counts the changes of screen, so that an answer that comes too late is dropped. */
  private turn = 0;

  constructor(
    readonly shell: Shell,
    files: GameFiles,
    readonly options: PlayerOptions,
  ) {
    const { signal } = this.ended;
    const stage = new Stage(files, this, signal);
    this.stage = stage;
    shell.attach(stage, options.chip);
    stage.setFlag(Flag.online, !!options.server);
    for (const [name, value] of Object.entries(settingsOf(files.manifest)))
      stage.inform(name, value);
    this.progress = new Progress(files, options.server, (profile) =>
      stage.inform("profile", JSON.stringify(profile)),
    );
    if (options.server) uploadKeptRuns(options.server, (result) => this.verified(result));
    const pauseIfHidden = () => document.hidden && this.solo && !shell.card && this.pause();
    document.addEventListener("visibilitychange", pauseIfHidden, { signal });
    addEventListener("pagehide", (event) => event.persisted || this.keep(), { signal });
    publish(stage);
    this.quit();
  }

  /** Starts a match: solo, unless the game is one that is played together. */
  async play(choices = this.options.choices?.() ?? NO_CHOICES, takeOver = false): Promise<void> {
    const { seats, endless } = this.stage.files.manifest;
    const isShared = seats[0] > 1 || (endless && seats[1] > 1);
    if (isShared && this.options.server && navigator.onLine) {
      return this.join({ mode: "quick", options: choices.options });
    }
    const turn = this.leave();
    this.again = () => this.play({ ...choices, boosters: [] });
    this.shell.show("wait", "Starting…");
    try {
      if (!(await this.mayStart(turn))) return;
      const ticket = await this.progress.ticket(choices, takeOver);
      if (turn === this.turn) this.startSolo(ticket);
    } catch (error) {
      if (turn === this.turn) this.explain(error, () => this.play(choices, true));
    }
  }

  /** Starts a match that asks nothing of the server. */
  practise(): void {
    const { manifest, build } = this.stage.files;
    this.leave();
    this.startSolo(practiceTicket(manifest, build, NO_CHOICES, this.progress.profile));
  }

  startSolo(ticket: Ticket): void {
    const { stage, shell } = this;
    const onEffects = ticket.id ? undefined : this.progress.applyPractice.bind(this.progress);
    stage.session = this.solo = new this.Solo(stage, ticket, onEffects);
    if (!ticket.id && this.options.server && !stage.files.manifest.unpredictable) {
      shell.badge.textContent = "Practice";
      shell.toast("The server cannot be reached. This match is practice, and is not saved.");
    }
    this.enter("solo");
    if (document.hidden) this.pause();
  }

  /** Takes up a solo match again after its end or an error, as the dev tools' rewind does. */
  carryOn(solo: SoloSession): void {
    this.solo = solo;
    this.stage.halted = false;
    this.shell.uncover();
  }

  async join(request: RoomRequest): Promise<void> {
    const { stage, options } = this;
    if (!options.server) return this.notify("Rooms need a server.");
    const turn = this.leave();
    this.again = () => this.join(request);
    this.shell.show("wait", "Joining…");
    stage.setFlag(Flag.inRoom, true);
    let shown = "";
    try {
      const loading = import("./net/session.ts");
      const [{ joinRoom }, mayStart] = await Promise.all([loading, this.mayStart(turn)]);
      if (!mayStart) return;
      const room = await joinRoom(stage, options.server, request, (status) => {
        if (turn !== this.turn) return;
        options.onRoom?.(status);
        const news = `${status.state} ${status.needed} ${status.code}`;
        if (news !== shown) showRoom(this, request, status);
        shown = news;
      });
      if (turn !== this.turn) return room.close();
      stage.session = this.room = room;
      this.enter("room");
      this.shell.greet();
    } catch (error) {
      if (turn === this.turn) this.fail(error);
    }
  }

  /** Shows a replay file, with a bar to seek and change speed. */
  async watch(file: Uint8Array<ArrayBuffer>): Promise<void> {
    this.leave();
    try {
      const { openReplay } = await import("./replay/viewer.ts");
      await openReplay(this.stage, file);
      this.shell.badge.textContent = "Replay";
      this.enter("replay");
    } catch (error) {
      this.fail(error);
    }
  }

  openMenu(): void {
    this.leave();
    runsSent().then(() => this.refreshProfile());
    try {
      this.stage.openMenu();
      this.enter("menu");
    } catch (error) {
      this.fail(error);
    }
  }

  /** Goes back to the title screen. */
  quit(): void {
    const { title, description, view } = this.stage.files.manifest;
    this.leave();
    const play = main("Play", () => this.play());
    const menu = view.menu && button(view.menu, () => this.openMenu());
    this.shell.show("title", title, line(description), play, row(menu, this.options.extras));
  }

  restart(): void {
    this.again();
  }

  /** In a room the match goes on behind the card. */
  pause(): void {
    const { shell, stage, room } = this;
    if (shell.card || shell.mode === "replay") return;
    if (!room) stage.freeze(true);
    const restart = stage.session instanceof SoloSession && button("Restart", () => this.restart());
    const quit = button(room ? "Leave room" : "Quit", () => this.quit());
    const resume = main("Resume", () => this.togglePause());
    const heading = room ? "The match goes on" : "Paused";
    shell.show("pause", heading, resume, row(restart, quit), volumeSlider(stage.mixer));
  }

  togglePause(): void {
    const { shell, stage } = this;
    if (shell.mode === "menu") this.quit();
    else if (shell.card !== "pause") this.pause();
    else {
      stage.freeze(false);
      shell.uncover();
    }
  }

  async buy(item: string, takeOver = false): Promise<void> {
    try {
      await this.progress.buy(item, takeOver);
      this.options.onBought?.();
    } catch (error) {
      const refusal = error instanceof Refusal ? error : undefined;
      if (refusal?.code !== "lease_held") {
        this.stage.tell("view_refused", refusal?.message ?? "The server cannot be reached.");
        return;
      }
      const back = () => this.shell.uncover();
      this.askToTakeOver(refusal.message, () => this.buy(item, true).then(back), back);
    }
  }

  addBot(): void {
    this.room?.addBot();
  }

  refreshProfile(): Promise<void> {
    return this.progress.refresh();
  }

  chat({ name, text, seat }: { name: string; text: string; seat: number }): void {
    this.stage.tell("view_chat", name, text, seat);
  }

  setFriends(friends: FriendStatus[]): void {
    const rows = friends.map(({ id, name, online, game }) => [id, name, +online, game].join("\t"));
    this.stage.inform("friends", rows.join("\n"));
  }

  dispose(): void {
    this.leave();
    this.ended.abort();
    this.stage.hud?.dispose();
    this.shell.root.remove();
  }

  askToTakeOver(reason: string, goOn: () => void, back = () => this.quit()): void {
    const answers = row(main("Go on here", goOn), button("Cancel", back));
    this.shell.show("question", "Another match is under way", line(reason), answers);
  }

  offerReload(reason: string): void {
    const reload = main("Reload", () => location.reload());
    this.shell.show("question", "There is a new version", line(reason), reload);
  }

  request(name: string, argument: string): void {
    carryOut(this, name, argument);
  }

  notify(message: string): void {
    this.shell.notice(message);
  }

  accept(): void {
    if (this.shell.mainButton === document.activeElement) this.shell.mainButton?.click();
  }

  afterFrame(): void {
    if (this.solo?.finished) this.finish(this.solo);
  }

  async fail(error: unknown): Promise<void> {
    if (this.shell.card === "error") return;
    const report = element("pre");
    const answers = row(
      main("Restart", () => this.restart()),
      button("Quit", () => this.quit()),
    );
    this.shell.show("error", "The game stopped", report, answers);
    this.stage.halt();
    report.textContent = await traceback(error, this.stage.files);
    console.error(report.textContent);
  }

  /** A new match takes the lease, and a run that arrives after that loses its save. So this asks. */
  private async mayStart(turn: number): Promise<boolean> {
    if (!(await runsSent()) && navigator.onLine && turn === this.turn) {
      await new Promise<void>((goOn) => {
        const warning = line("If you start now, the progress that it saved may be lost.");
        const answers = row(
          button("Start anyway", goOn),
          button("Cancel", () => this.quit()),
        );
        this.shell.show("wait", "Sending your last run…", warning, answers);
        allRunsSent().then(() => goOn());
      });
    }
    return turn === this.turn;
  }

  private explain(error: unknown, takeOver: () => void): void {
    if (!(error instanceof Refusal || error instanceof StartRefused)) return void this.fail(error);
    const code = error instanceof Refusal && error.code;
    if (code === "lease_held") this.askToTakeOver(error.message, takeOver);
    else if (code === "new_build") this.offerReload(error.message);
    else
      this.shell.show(
        "question",
        "Not this time",
        line(error.message),
        main("Back", () => this.quit()),
      );
  }

  private enter(mode: Mode): void {
    this.shell.setMode(mode);
    if (mode !== "room") this.shell.uncover();
  }

  /** Ends whatever is on, and gives the number of what comes next. */
  private leave(): number {
    this.submit();
    if (this.room) this.options.onRoom?.(null);
    this.room = undefined;
    this.stage.clear();
    this.shell.setMode(undefined);
    this.shell.badge.textContent = "";
    return ++this.turn;
  }

  private finish(solo: SoloSession): void {
    const { manifest } = this.stage.files;
    const verdict = line(solo.ticket.id ? "Checking…" : "");
    verdict.role = "status";
    const tell = (text: string) => {
      verdict.textContent = text;
    };
    const delayed = "The server cannot be reached. This run is kept, and will be sent when it can.";
    this.submit(() => tell(delayed))?.then(
      (result) => tell(describeResult(manifest, result)),
      (refusal) => tell(refusal.message),
    );
    if (!manifest.view.end_screen) return;
    const score = bigNumber(solo.rules.status().scores[0]);
    const menu = manifest.view.menu && button(manifest.view.menu, () => this.openMenu());
    const again = main("Play again", () => this.restart());
    this.shell.show(
      "end",
      "Score",
      score,
      verdict,
      again,
      row(
        menu,
        button("Quit", () => this.quit()),
      ),
    );
  }

  /** Puts the ranked run that is under way on the device, and gives its ticket's id. */
  private keep(): string | undefined {
    const { solo, options } = this;
    if (!solo?.ticket.id || !options.server) return;
    keepRun(options.server, solo.ticket.id, solo.replay());
    return solo.ticket.id;
  }

  /** Sends the run that is under way. One that was left early still keeps what it earned. */
  private submit(onDelay = () => {}): Promise<RunResult> | undefined {
    const ticket = this.keep();
    this.solo = undefined;
    if (!ticket) return;
    const result = uploadRun(this.options.server!, ticket, onDelay);
    result.then((answer) => this.verified(answer), console.warn);
    return result;
  }

  private verified(result: RunResult): void {
    this.options.onResult?.(result);
    void this.refreshProfile();
  }
}
