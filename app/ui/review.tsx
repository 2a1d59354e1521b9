import type { ComponentChildren, JSX } from "preact";
import type { Decision } from "../../src/model/decisions.ts";
import { describeDecision } from "../state/decisions.ts";
import { useDesk } from "../state/desk.ts";
import type { Doubt } from "../worker/protocol.ts";
import { ClassActions, ContinuationActions, Decide, SignerActions, TableActions } from "./actions.tsx";
import { Dot } from "./evidence.tsx";
import { FileButton } from "./file-button.tsx";

const QUESTIONS: Record<Doubt["about"], string> = {
  continuation: "Does this table continue the one before it?",
  table: "Are this table's cells right?",
  signer: "Who signed here?",
  unknown: "What is this region?",
  failed: "This region could not be read",
};

function answersTo({ about, finding }: Doubt): ComponentChildren {
  const { subject } = finding;
  if (subject?.type === "table")
    return about === "table" ? (
      <>
        <Decide decision={{ type: "accept-table", page: subject.page, box: subject.box }}>Looks right</Decide>
        <TableActions finding={finding} subject={subject} />
      </>
    ) : (
      <ContinuationActions subject={subject} />
    );
  if (subject?.type === "visual")
    return about === "signer" ? <SignerActions subject={subject} /> : <ClassActions subject={subject} />;
  return undefined;
}

function DoubtItem({ doubt }: { doubt: Doubt }): JSX.Element {
  const desk = useDesk();
  const { about, finding } = doubt;
  return (
    <li class="card" data-id={finding.id}>
      <button type="button" class="row" onClick={() => desk.choose(finding, "result")}>
        <Dot finding={finding} />
        <b>{QUESTIONS[about]}</b>
        <span class="muted last">Page {finding.page}</span>
      </button>
      <div class="actions">{answersTo(doubt)}</div>
    </li>
  );
}

function DecisionItem({ decision }: { decision: Decision }): JSX.Element {
  const desk = useDesk();
  return (
    <li class="row">
      {describeDecision(decision)}
      <span class="muted last">Page {decision.page}</span>
      <button type="button" class="quiet" onClick={() => desk.withdraw(decision)}>
        Remove
      </button>
    </li>
  );
}

export function Review({ doubts }: { doubts: Doubt[] }): JSX.Element {
  const desk = useDesk();
  const decisions = desk.job.decisions.value;
  return (
    <div class="review">
      <h2>In doubt</h2>
      {doubts.length === 0 && (
        <p class="muted">Nothing is in doubt. To correct a table or an object, choose it on the page.</p>
      )}
      <ul aria-label="In doubt">
        {doubts.map((doubt) => (
          <DoubtItem key={`${doubt.about} ${doubt.finding.id}`} doubt={doubt} />
        ))}
      </ul>
      {doubts.some(({ about }) => about === "signer") && (
        <p class="muted">
          A suggested signer is only a name printed nearby. Gridwright does not authenticate signatures.
        </p>
      )}
      <h2>Your decisions</h2>
      <ul aria-label="Your decisions">
        {decisions.map((decision) => (
          <DecisionItem key={decision} decision={decision} />
        ))}
      </ul>
      <p class="muted">
        Saved decisions give the same result here again, or on the command line with <code>--decisions</code>.
      </p>
      <div class="actions">
        <button type="button" disabled={decisions.length === 0} onClick={() => desk.saveDecisions()}>
          Save decisions
        </button>
        <FileButton accept=".json" onFiles={([file]) => desk.loadDecisions(file)}>
          Load decisions
        </FileButton>
      </div>
    </div>
  );
}
