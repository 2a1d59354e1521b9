/** The views of the result that go page by page. */
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalised, type Finding } from "../../src/inspect/finding.ts";
import { useDesk } from "../state/desk.ts";
import type { Piece, PieceView, Summary } from "../worker/protocol.ts";
import { CopyTable } from "./actions.tsx";
import { Dot } from "./evidence.tsx";
import { counted, findingAt, Markup } from "./markup.tsx";
import { PageList } from "./page-list.tsx";

const UNSEEN_PAGE_HEIGHT_IN_PIXELS = 600;

interface PageContent {
  findings: Finding[];
  pieces: Piece[];
}

/** Gives the cells and objects in a writer's HTML the ids of their findings, and keeps links from leaving the app. */
function adopt(root: Element, { cellIds }: Piece): void {
  for (const wrap of root.querySelectorAll<HTMLElement>(".pdf-table-wrap")) {
    // A wide table scrolls, so the keyboard must be able to reach it.
    wrap.tabIndex = 0;
    wrap.querySelectorAll<HTMLElement>(":scope > table > * > tr > *").forEach((cell, index) => {
      cell.dataset.id = cellIds?.[wrap.id]?.[index] ?? wrap.id;
    });
  }
  for (const figure of root.querySelectorAll<HTMLElement>("table figure")) figure.dataset.id = figure.id;
  for (const link of root.querySelectorAll<HTMLAnchorElement>("a:not([href^='#'])")) {
    link.target = "_blank";
    link.rel = "noreferrer";
  }
}

function Pieces({ pieces, chosenBy }: { pieces: Piece[]; chosenBy?: "card" }): JSX.Element {
  const desk = useDesk();
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const [i, element] of [...(root.current?.children ?? [])].entries()) adopt(element, pieces[i]);
  }, [pieces]);
  const choose = (event: Event): void => {
    const pointed = findingAt(event);
    if (pointed) void desk.chooseById(pointed.id, pointed.page, "result");
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears what its focusable pieces pass up.
    <div ref={root} onClick={choose} onKeyDown={(event) => event.key === "Enter" && choose(event)}>
      {pieces.map(({ id, html }, i) => (
        <Markup key={i} class="piece" html={html} {...(id && !chosenBy && { "data-id": id, tabIndex: 0 })} />
      ))}
    </div>
  );
}

function FindingRow({ finding, children }: { finding: Finding; children: ComponentChildren }): JSX.Element {
  const desk = useDesk();
  return (
    <button type="button" class="row" onClick={() => desk.choose(finding, "result")}>
      <Dot finding={finding} />
      {children}
    </button>
  );
}

function Card({ piece, finding }: { piece: Piece; finding: Finding }): JSX.Element {
  const { Size, Pages, Signer, Signature, Confidence } = finding.facts;
  return (
    <article class="card" data-id={finding.id}>
      <header>
        <FindingRow finding={finding}>
          <b>{finding.title}</b>
          <span class="muted">
            {[Size, Pages && `pages ${Pages}`, Signer, Signature, `confidence ${Confidence}`]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </FindingRow>
        {finding.layer === "tables" && <CopyTable table={finding} />}
      </header>
      <Pieces pieces={[piece]} chosenBy="card" />
    </article>
  );
}

function cards({ pieces, findings }: PageContent): ComponentChildren {
  return pieces.map((piece) => {
    const finding = findings.find(({ id }) => id === piece.id);
    return finding && <Card key={finding.id} piece={piece} finding={finding} />;
  });
}

function ledger({ findings }: PageContent): ComponentChildren {
  const whole = findings.filter(({ layer }) => layer !== "coverage" && layer !== "cells");
  const owners = new Map(whole.map((finding) => [finding.holder?.id ?? finding.id, finding]));
  const rows = findings.filter(({ layer }) => layer === "coverage");
  return rows.map((entry) => {
    const { Reason, Cause, Marks, "Part of": ownerId } = entry.facts;
    const owner = owners.get(`${ownerId}`);
    const detail = [owner?.title, owner?.facts.Text, Reason && capitalised(`${Reason}`), Cause]
      .filter(Boolean)
      .join(": ");
    return (
      <div key={entry.id} class="ledger-row" data-id={entry.id}>
        <FindingRow finding={entry}>
          <b>{entry.title}</b>
          <span class="clipped">{detail}</span>
          <span class="muted last">{counted(Number(Marks), "mark")}</span>
        </FindingRow>
      </div>
    );
  });
}

const plain = ({ pieces }: PageContent): ComponentChildren => <Pieces pieces={pieces} />;

export type PagedView = PieceView | "coverage";

const LOOKS: Record<PagedView, { class: string; draw(content: PageContent): ComponentChildren }> = {
  rendered: { class: "document", draw: plain },
  source: { class: "source", draw: plain },
  json: { class: "source json", draw: plain },
  tables: { class: "document cards", draw: cards },
  objects: { class: "document cards", draw: cards },
  coverage: { class: "ledger", draw: ledger },
};

function pagesOf(view: PagedView, { pages, tablePages, objectPages }: Summary): number[] {
  const listed = view === "tables" ? tablePages : view === "objects" ? objectPages : pages.map(({ number }) => number);
  return [...new Set(listed)].sort((a, b) => a - b);
}

export function Paged({ view, summary }: { view: PagedView; summary: Summary }): JSX.Element {
  const { session } = useDesk();
  const pages = pagesOf(view, summary);
  if (!pages.length) return <p class="nothing">No {view} were found.</p>;
  const { draw, class: look } = LOOKS[view];
  const load = async (page: number): Promise<PageContent> => ({
    findings: draw === plain ? [] : await session.findings(page),
    pieces: view === "coverage" ? [] : await session.pieces(view, page),
  });
  return (
    <PageList
      side="result"
      label="Result"
      class={look}
      pages={pages}
      version={summary}
      emptyStyle={(_, height = UNSEEN_PAGE_HEIGHT_IN_PIXELS) => ({ height: `${height}px` })}
      load={load}
    >
      {(content, page) => (
        <>
          {view !== "source" && <p class="page-label">Page {page}</p>}
          {draw(content)}
        </>
      )}
    </PageList>
  );
}
