import { batch, computed, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Place } from "../../src/model/common.ts";
import type { Decision } from "../../src/model/decisions.ts";
import { messageOf } from "../../src/model/errors.ts";
import type { Progress } from "../../src/model/options.ts";
import type { Open } from "../worker/main.ts";
import type { Options, Refusal, ShownPage, Summary } from "../worker/protocol.ts";
import type { Session } from "../worker/session.ts";
import { withDecision } from "./decisions.ts";
import { startWorker } from "./start-worker.ts";

export type Status =
  | { type: "waiting" | "cancelled" }
  | { type: "converting"; progress?: Progress }
  | ({ type: "refused" } & Refusal)
  | { type: "done"; session: Remote<Session>; summary: Summary };

/** One chosen file: its worker, how far it has come, and what has been decided about it. */
export class Job {
  readonly file: File;
  readonly status = signal<Status>({ type: "waiting" });
  /** The decisions after each step, so that undoing one is dropping the last. */
  readonly history = signal<Decision[][]>([]);
  readonly decisions = computed(() => this.history.value.at(-1) ?? []);
  /** The decisions as they were last saved or loaded. */
  saved: Decision[] = [];
  #password: string | undefined;
  #worker: Worker | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(file: File) {
    this.file = file;
  }

  async start(options: Options, password = this.#password): Promise<void> {
    this.cancel();
    this.#password = password;
    const worker = startWorker();
    this.#worker = worker;
    // Messages of a worker that has been stopped can still arrive.
    const report = (status: Status): void => {
      if (this.#worker === worker) this.status.value = status;
    };
    const refuse = (message: string): void => report({ type: "refused", code: undefined, message });
    worker.onerror = (event) => refuse(event.message ?? "the converter could not be loaded");
    report({ type: "converting" });
    try {
      const opened: unknown = await wrap<Open>(worker)(this.file, { ...options, password });
      if (typeof opened === "object") return report({ type: "refused", ...(opened as Refusal) });
      const session = opened as Remote<Session>;
      const onProgress = proxy((progress: Progress) => {
        if (this.status.value.type === "converting") report({ type: "converting", progress });
      });
      report({ type: "done", session, summary: await session.convert(this.decisions.value, onProgress) });
    } catch (error) {
      refuse(messageOf(error));
    }
  }

  /** Ends the worker, which stops even a page that is in the middle of OCR. */
  cancel(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#changes = Promise.resolve();
    this.status.value = { type: "cancelled" };
  }

  pageInfo(page: number): ShownPage | undefined {
    const status = this.status.value;
    return status.type === "done" ? status.summary.pages.find(({ number }) => number === page) : undefined;
  }

  decide(decision: Decision, formerPlace?: Place): Promise<void> {
    return this.revise((decisions) => withDecision(decisions, decision, formerPlace));
  }

  revise(change: (decisions: Decision[]) => Decision[]): Promise<void> {
    return this.#rewrite((history) => [...history, change(history.at(-1) ?? [])]);
  }

  undo(): Promise<void> {
    return this.#rewrite((history) => history.slice(0, -1));
  }

  /** Changes are made in turn, and each counts only once the worker has its result. */
  #rewrite(change: (history: Decision[][]) => Decision[][]): Promise<void> {
    const done = this.#changes.then(async () => {
      const status = this.status.value;
      if (status.type !== "done") return;
      const history = change(this.history.value);
      const summary = await status.session.convert(history.at(-1) ?? []);
      batch(() => {
        this.history.value = history;
        this.status.value = { ...status, summary };
      });
    });
    this.#changes = done.catch(() => undefined);
    return done;
  }
}
