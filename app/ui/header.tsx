import type { JSX } from "preact";
import icon from "../icon.svg";
import { useDesk } from "../state/desk.ts";
import { close, jobs, openFiles, show } from "../state/files.ts";
import type { Job } from "../state/job.ts";
import type { Summary } from "../worker/protocol.ts";
import { DOCUMENT_TYPES, FileButton } from "./file-button.tsx";
import { ConvertAgain } from "./options.tsx";

function OpenFiles({ job }: { job: Job }): JSX.Element {
  const all = jobs.value;
  return (
    <div class="open-files">
      {all.length === 1 ? (
        <b class="clipped">{job.file.name}</b>
      ) : (
        <select
          aria-label="File"
          value={all.indexOf(job)}
          onChange={({ currentTarget }) => show(all[Number(currentTarget.value)])}
        >
          {all.map((one, i) => (
            <option key={one} value={i}>
              {one.file.name}
            </option>
          ))}
        </select>
      )}
      <button
        type="button"
        class="quiet"
        aria-label="Close this file"
        title="Close this file"
        onClick={() => close(job)}
      >
        ✕
      </button>
    </div>
  );
}

function ResultTools({ summary }: { summary: Summary }): JSX.Element {
  const desk = useDesk();
  const closing = { type: "button", class: "row", popovertarget: "downloads", popovertargetaction: "hide" } as const;
  return (
    <>
      <button type="button" disabled={desk.job.history.value.length === 0} onClick={() => desk.undo()}>
        Undo
      </button>
      <button type="button" popovertarget="options">
        Options
      </button>
      <div id="options" popover="auto">
        <ConvertAgain job={desk.job} />
      </div>
      <button type="button" class="primary" popovertarget="downloads">
        Download
      </button>
      <div id="downloads" popover="auto">
        {summary.formats.map(({ name, label, extension, empty }) => (
          <button key={name} {...closing} disabled={empty} onClick={() => desk.download(name)}>
            {label} <code class="last">{empty ? "no tables" : extension}</code>
          </button>
        ))}
        <hr />
        <button {...closing} onClick={() => desk.download("bundle")}>
          Every format, with images <code class="last">.zip</code>
        </button>
      </div>
    </>
  );
}

export function Header({ job, summary }: { job: Job | undefined; summary: Summary | undefined }): JSX.Element {
  return (
    <header class={job ? "top with-file" : "top"}>
      <h1>
        <img src={icon} alt="" width="24" height="24" />
        <span>Gridwright</span>
      </h1>
      {job && <OpenFiles job={job} />}
      <a class="last" href="docs/pdfmd.html" target="_blank" rel="noopener">
        Format reference
      </a>
      {job && (
        <div class="actions">
          <FileButton accept={DOCUMENT_TYPES} multiple onFiles={openFiles}>
            Open
          </FileButton>
          {summary && <ResultTools summary={summary} />}
        </div>
      )}
    </header>
  );
}
