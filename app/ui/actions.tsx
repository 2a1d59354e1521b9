/** The decisions that can be taken about a finding. */
import type { JSX, TargetedEvent, TargetedSubmitEvent } from "preact";
import { capitalised, type Finding, type TableSubject, type VisualSubject } from "../../src/inspect/finding.ts";
import type { Decision } from "../../src/model/decisions.ts";
import type { VisualClass } from "../../src/model/visual.ts";
import { useDesk } from "../state/desk.ts";

const CLASSES: VisualClass[] = ["signature", "stamp", "handwriting", "figure", "unknown"];

export function Decide({ decision, children }: { decision: Decision; children: string }): JSX.Element {
  const desk = useDesk();
  return (
    <button type="button" onClick={() => desk.decide(decision)}>
      {children}
    </button>
  );
}

export function ContinuationActions({ subject: { page, box, continuation } }: { subject: TableSubject }): JSX.Element {
  return (
    <>
      {(continuation === "possible" || continuation === "apart") && (
        <Decide decision={{ type: "join", page, box }}>Join to previous</Decide>
      )}
      {(continuation === "possible" || continuation === "joined") && (
        <Decide decision={{ type: "split", page, box }}>
          {continuation === "joined" ? "Split here" : "Keep apart"}
        </Decide>
      )}
    </>
  );
}

export function TableActions({ finding, subject }: { finding: Finding; subject: TableSubject }): JSX.Element {
  const desk = useDesk();
  return (
    <>
      <button type="button" onClick={() => desk.editTable(finding)}>
        Edit columns
      </button>
      <Decide decision={{ type: "dismiss-table", page: subject.page, box: subject.box }}>Not a table</Decide>
    </>
  );
}

export function SignerActions({ subject: { page, box, signer } }: { subject: VisualSubject }): JSX.Element {
  const desk = useDesk();
  const confirm = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const name = `${new FormData(event.currentTarget).get("name")}`.trim();
    void desk.decide({ type: "confirm-signer", page, box, name });
  };
  return (
    <form class="actions" onSubmit={confirm}>
      <input
        name="name"
        aria-label="Signer"
        placeholder="Signer"
        defaultValue={signer?.name}
        required
        pattern=".*\S.*"
        autocomplete="off"
      />
      <button type="submit">Confirm signer</button>
      {signer && signer.status !== "rejected" && (
        <Decide decision={{ type: "reject-signer", page, box }}>Reject</Decide>
      )}
    </form>
  );
}

export function ClassActions({ subject }: { subject: VisualSubject }): JSX.Element {
  const desk = useDesk();
  const reclassify = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    void desk.decide({
      type: "reclassify",
      page: subject.page,
      box: subject.box,
      class: currentTarget.value as VisualClass,
    });
  };
  return (
    <select aria-label="Class" value={subject.class} onChange={reclassify}>
      {CLASSES.map((name) => (
        <option key={name} value={name}>
          {capitalised(name)}
        </option>
      ))}
    </select>
  );
}

export function CopyTable({ table }: { table: Finding }): JSX.Element {
  const desk = useDesk();
  return (
    <button type="button" onClick={() => desk.copyTable(table.holder?.id ?? table.id)}>
      Copy table
    </button>
  );
}

export function Actions({ finding }: { finding: Finding }): JSX.Element | null {
  const desk = useDesk();
  const { subject } = finding;
  if (!subject) return null;
  return (
    <div class="actions" key={finding.id}>
      {subject.type === "table" && (
        <>
          <CopyTable table={finding} />
          <ContinuationActions subject={subject} />
          <TableActions finding={finding} subject={subject} />
        </>
      )}
      {subject.type === "visual" && <ClassActions subject={subject} />}
      {subject.type === "visual" && subject.class === "signature" && <SignerActions subject={subject} />}
      {subject.type === "candidate" && (
        <button type="button" onClick={() => desk.editTable(finding)}>
          Make it a table
        </button>
      )}
    </div>
  );
}
