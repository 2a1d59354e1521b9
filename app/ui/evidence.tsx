import type { JSX } from "preact";
import { holdsCentre } from "../../src/geometry/rect.ts";
import type { Finding } from "../../src/inspect/finding.ts";
import { classOf, evidenceHtml } from "../../src/inspect/overlay.ts";
import { CHOSEN_SHAPE } from "../../src/inspect/style.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { useDesk } from "../state/desk.ts";
import { Actions } from "./actions.tsx";
import { Markup } from "./markup.tsx";

export const Dot = ({ finding }: { finding: Finding }): JSX.Element => <span class={`gw-dot ${classOf(finding)}`} />;

/** Marks what is chosen on both sides, in sections that fill later too. Where a view lacks it, its holder is marked. */
function highlightStyle({ id, holder, layer }: Finding): string {
  const holderIn = layer === "cells" ? ".source" : ".result-pane";
  const marked = [`.result-pane [data-id="${id}"]`, `${holderIn} [data-id="${holder?.id ?? id}"]`];
  return `.gw-overlay [data-id="${id}"] { ${CHOSEN_SHAPE} }
${marked.join(", ")} { outline: 2px solid var(--accent); outline-offset: -2px; background-color: var(--accent-tint); }`;
}

function WholeTable({ cell }: { cell: Finding }): JSX.Element {
  const desk = useDesk();
  const chooseTable = async (): Promise<void> => {
    const holds = ({ layer, holder, box }: Finding): boolean =>
      layer === "tables" && holder?.id === cell.holder?.id && holdsCentre(rectOfBox(box), rectOfBox(cell.box));
    desk.choose((await desk.session.findings(cell.page)).find(holds));
  };
  return (
    <div class="actions">
      <button type="button" onClick={chooseTable}>
        Choose its table
      </button>
    </div>
  );
}

/** Why the chosen thing was read as it was, and what can be decided about it. */
export function Evidence(): JSX.Element | null {
  const desk = useDesk();
  const finding = desk.chosen.value;
  if (!finding || desk.draft.value) return null;
  return (
    <section class="evidence" aria-label="Evidence">
      <style>{highlightStyle(finding)}</style>
      <header>
        <Dot finding={finding} />
        <h2>{finding.title}</h2>
        <code>{finding.id}</code>
        <button type="button" class="quiet last" aria-label="Close the evidence" onClick={() => desk.choose(undefined)}>
          ✕
        </button>
      </header>
      {finding.layer === "cells" ? <WholeTable cell={finding} /> : <Actions finding={finding} />}
      <Markup class="evidence-body" tabIndex={0} html={evidenceHtml(finding)} />
    </section>
  );
}
