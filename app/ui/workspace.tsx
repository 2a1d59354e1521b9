import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Side, useDesk } from "../state/desk.ts";
import type { Summary } from "../worker/protocol.ts";
import { Evidence } from "./evidence.tsx";
import { PagePane } from "./page-pane.tsx";
import { ResultPane } from "./result-pane.tsx";

const SIDE_NAMES: [Side, string][] = [
  ["page", "Page"],
  ["result", "Result"],
];

function useShortcuts(): void {
  const desk = useDesk();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key === "Escape") {
        if (desk.draft.value) desk.draft.value = undefined;
        else desk.choose(undefined);
      }
      const undo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
      const typing = (event.target as Element).matches("input:not([type=checkbox])");
      if (undo && !typing && desk.job.history.value.length) void desk.undo();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [desk]);
}

/** The page and the result side by side; on a narrow screen, one at a time. */
export function Workspace({ summary }: { summary: Summary }): JSX.Element {
  const { side } = useDesk();
  useShortcuts();
  const show = (name: Side): void => {
    side.value = name;
  };
  return (
    <main class="workspace" data-side={side.value}>
      <PagePane summary={summary} />
      <ResultPane summary={summary} />
      <Evidence />
      <div class="side-switch">
        {SIDE_NAMES.map(([name, label]) => (
          <button key={name} type="button" aria-pressed={side.value === name} onClick={() => show(name)}>
            {label}
          </button>
        ))}
      </div>
    </main>
  );
}
