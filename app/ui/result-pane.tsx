import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { openDoubts } from "../state/decisions.ts";
import { useDesk } from "../state/desk.ts";
import type { Summary } from "../worker/protocol.ts";
import { counted } from "./markup.tsx";
import { Review } from "./review.tsx";
import { Paged, type PagedView } from "./views.tsx";

type Tab = PagedView | "review";

const TAB_NAMES: Record<Tab, string> = {
  rendered: "Rendered",
  source: "PDFMD",
  tables: "Tables",
  objects: "Objects",
  coverage: "Coverage",
  json: "JSON",
  review: "Review",
};
const TABS = Object.keys(TAB_NAMES) as Tab[];

function Tabs({
  shown,
  counts,
  onShow,
}: {
  shown: Tab;
  counts: Partial<Record<Tab, number>>;
  onShow(tab: Tab): void;
}): JSX.Element {
  const onKeyDown = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void => {
    const at = TABS.indexOf(shown);
    const next = { ArrowLeft: at + TABS.length - 1, ArrowRight: at + 1, Home: 0, End: TABS.length - 1 }[key];
    if (next === undefined) return;
    onShow(TABS[next % TABS.length]);
    (currentTarget.children[next % TABS.length] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {TABS.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`tab-${tab}`}
          aria-selected={tab === shown}
          tabIndex={tab === shown ? 0 : -1}
          onClick={() => onShow(tab)}
        >
          {TAB_NAMES[tab]} {Boolean(counts[tab]) && <span class="count">{counts[tab]}</span>}
        </button>
      ))}
    </div>
  );
}

function CoverageTotals({ coverage }: Summary): JSX.Element {
  return (
    <dl class="totals">
      {Object.entries(coverage).map(([state, count]) => (
        <div key={state}>
          <dt>
            <span class={`gw-dot gw--${state}`} /> {state}
          </dt>
          <dd>{count.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ResultPane({ summary }: { summary: Summary }): JSX.Element {
  const { job } = useDesk();
  const [tab, setTab] = useState<Tab>("rendered");
  const panel = useRef<HTMLDivElement>(null);
  // A decision often removes the button that made it, and the keyboard would start again from the top.
  useEffect(() => {
    if (document.activeElement === document.body) panel.current?.focus();
  }, [summary]);
  const doubts = openDoubts(summary.doubts, job.decisions.value);
  const counts = { tables: summary.tableCount, objects: summary.objectPages.length, review: doubts.length };
  const { failed } = summary.coverage;
  return (
    <div class="pane result-pane">
      <Tabs shown={tab} counts={counts} onShow={setTab} />
      {failed > 0 && <p class="problem">{counted(failed, "region")} could not be read. Review has the places.</p>}
      <div ref={panel} class="panel" role="tabpanel" aria-labelledby={`tab-${tab}`} tabIndex={-1}>
        {tab === "coverage" && <CoverageTotals {...summary} />}
        {tab === "review" ? <Review doubts={doubts} /> : <Paged key={tab} view={tab} summary={summary} />}
      </div>
    </div>
  );
}
