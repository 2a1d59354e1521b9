import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Finding } from "../../src/inspect/finding.ts";
import type { Place } from "../../src/model/common.ts";
import type { Decision } from "../../src/model/decisions.ts";
import type { DownloadName } from "../worker/protocol.ts";
import type { Session } from "../worker/session.ts";
import { describeDecision, samePlace } from "./decisions.ts";
import { type Draft, newDraft } from "./draft.ts";
import type { Job } from "./job.ts";
import { announce } from "./notices.ts";

export type Side = "page" | "result";

/** What both sides should bring into view. The side that it came from is already there. */
export interface Target {
  page: number;
  finding?: Finding;
  from?: Side;
}

function save(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** What a person is looking at in a converted file, and all that they can do with it. */
export class Desk {
  readonly job: Job;
  readonly session: Remote<Session>;
  readonly chosen = signal<Finding | undefined>(undefined);
  readonly target = signal<Target | undefined>(undefined);
  /** "blank" until an area has been dragged out. */
  readonly draft = signal<Draft | "blank" | undefined>(undefined);
  /** The side that shows on a narrow screen. */
  readonly side = signal<Side>("result");

  constructor(job: Job, session: Remote<Session>) {
    this.job = job;
    this.session = session;
  }

  choose(finding: Finding | undefined, from?: Side): void {
    batch(() => {
      this.chosen.value = finding;
      if (finding) this.target.value = { page: finding.page, finding, from };
    });
  }

  async chooseById(id: string, page: number, from?: Side): Promise<void> {
    const findings = await this.session.findings(page);
    this.choose(
      findings.find((finding) => finding.id === id),
      from,
    );
  }

  /** Opens the editor on a table, or on the area of a rejected candidate. */
  editTable(finding: Finding): void {
    const { page, box, subject } = finding;
    const info = this.job.pageInfo(page);
    if (!info) return;
    batch(() => {
      this.choose(finding, "result");
      const existing = subject?.type === "table" && { ...subject.columns, formerPlace: { page, box } };
      this.draft.value = { ...newDraft(info, box), ...existing };
      this.side.value = "page";
    });
  }

  decide(decision: Decision, formerPlace?: Place): Promise<void> {
    const follow = this.chosen.value || decision.type === "table" ? decision : undefined;
    return this.#update(describeDecision(decision), () => this.job.decide(decision, formerPlace), follow);
  }

  withdraw(decision: Decision): Promise<void> {
    return this.#update("Decision removed", () => this.job.revise((all) => all.filter((other) => other !== decision)));
  }

  undo(): Promise<void> {
    return this.#update("Undone", () => this.job.undo());
  }

  loadDecisions(file: File): Promise<void> {
    return announce("Loading decisions", "Decisions loaded", async () => {
      const decisions = await this.session.readDecisions(file);
      await this.job.revise(() => decisions);
      this.job.saved = decisions;
      this.choose(undefined);
    });
  }

  saveDecisions(): Promise<void> {
    const decisions = this.job.decisions.value;
    return announce("Saving decisions", "Decisions saved", async () => {
      save(await this.session.writeDecisions(decisions));
      this.job.saved = decisions;
    });
  }

  download(name: DownloadName): Promise<void> {
    return announce("Writing", "Downloaded", async () => save(await this.session.download(name)));
  }

  copyTable(id: string): Promise<void> {
    return announce("Copying", "Copied: paste it into a spreadsheet", () => {
      // Safari lets the clipboard be written only during the click, so it is given promises.
      const forms = this.session.clipboard(id);
      const parts = ["text/plain", "text/html"].map((type) => [
        type,
        forms.then((form) => new Blob([form[type]], { type })),
      ]);
      return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(parts))]);
    });
  }

  /** Ids can change with a decision, so what was chosen is looked for again by its place. */
  #update(done: string, change: () => Promise<void>, follow?: Place): Promise<void> {
    return announce("Updating", done, async () => {
      await change();
      const findings = follow ? await this.session.findings(follow.page) : [];
      const decided = ({ subject }: Finding): boolean =>
        Boolean(follow && subject && subject.type !== "candidate" && samePlace(subject, follow));
      this.choose(findings.find(decided), "page");
    });
  }
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("no file is open");
  return desk;
}
