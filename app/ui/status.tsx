/** What shows for a file that has no result yet. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Progress } from "../../src/model/options.ts";
import { openFiles, options } from "../state/files.ts";
import type { Job, Status } from "../state/job.ts";
import { sentence } from "../state/notices.ts";
import { DOCUMENT_TYPES, FileButton } from "./file-button.tsx";
import { ConvertAgain } from "./options.tsx";

function Converting({ job, progress }: { job: Job; progress: Progress | undefined }): JSX.Element {
  return (
    <>
      <h2>Converting</h2>
      <progress
        aria-label="Pages converted"
        {...(progress?.pagesDone && { value: progress.pagesDone, max: progress.pageCount })}
      />
      <p class="muted">{progress ? `Page ${progress.pagesDone + 1} of ${progress.pageCount}` : "Opening the file"}</p>
      <button type="button" onClick={() => job.cancel()}>
        Cancel
      </button>
    </>
  );
}

function Password({ job, wrong }: { job: Job; wrong: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    void job.start(options.value, input.current?.value);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <h2>This file is locked</h2>
      <label class="field">
        Password
        <input ref={input} type="password" autocomplete="off" required aria-invalid={wrong} />
      </label>
      {wrong && (
        <p class="problem" role="alert">
          That password does not open it.
        </p>
      )}
      <button type="submit" class="primary">
        Unlock
      </button>
    </form>
  );
}

function content(job: Job, status: Status): JSX.Element {
  if (status.type === "converting") return <Converting job={job} progress={status.progress} />;
  if (status.type !== "refused")
    return (
      <>
        <h2>Cancelled</h2>
        <ConvertAgain job={job} />
      </>
    );
  const { code, message } = status;
  if (code === "password-required" || code === "wrong-password")
    return <Password job={job} wrong={code === "wrong-password"} />;
  return (
    <>
      <h2>This file could not be converted</h2>
      <p class="problem" role="alert">
        {sentence(message)}
      </p>
      {code === "empty" || code === "not-pdf" || code === "damaged" ? (
        <FileButton accept={DOCUMENT_TYPES} multiple onFiles={openFiles}>
          Choose another file
        </FileButton>
      ) : (
        <ConvertAgain job={job} />
      )}
    </>
  );
}

export function StatusCard({ job }: { job: Job }): JSX.Element {
  return (
    <main class="centred">
      <div class="card status stack">{content(job, job.status.value)}</div>
    </main>
  );
}
