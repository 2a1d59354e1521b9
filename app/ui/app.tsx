import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Desk, DeskContext } from "../state/desk.ts";
import { shownJob } from "../state/files.ts";
import { notice } from "../state/notices.ts";
import { Header } from "./header.tsx";
import { Start } from "./start.tsx";
import { StatusCard } from "./status.tsx";
import { Workspace } from "./workspace.tsx";

function Notice(): JSX.Element {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notices" role="status">
      {shown && (
        <p class={shown.failed ? "failed" : undefined}>
          {shown.text}
          {shown.failed && (
            <button type="button" onClick={dismiss}>
              Dismiss
            </button>
          )}
        </p>
      )}
    </div>
  );
}

export function App(): JSX.Element {
  const job = shownJob.value;
  const status = job?.status.value;
  const done = status?.type === "done" ? status : undefined;
  const desk = useMemo(() => job && done && new Desk(job, done.session), [job, done?.session]);
  return (
    <DeskContext.Provider value={desk}>
      <Header job={job} summary={done?.summary} />
      {!job ? <Start /> : done ? <Workspace key={job} summary={done.summary} /> : <StatusCard key={job} job={job} />}
      <Notice />
    </DeskContext.Provider>
  );
}
