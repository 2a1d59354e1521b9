import type { JSX } from "preact";
import { openExample, openFiles } from "../state/files.ts";
import { reportFailure } from "../state/notices.ts";
import { DOCUMENT_TYPES, FileButton } from "./file-button.tsx";
import { OptionFields } from "./options.tsx";

export function Start(): JSX.Element {
  return (
    <main class="centred">
      <div class="start">
        <h2>Turn a PDF into Markdown, HTML or a spreadsheet</h2>
        <p class="lead">
          Tables keep their cells, signatures and stamps become objects, and every part of the page is accounted for.
        </p>
        <div class="drop-zone">
          <p>Drop PDFs or scans here</p>
          <div class="actions">
            <FileButton accept={DOCUMENT_TYPES} multiple primary onFiles={openFiles}>
              Choose files
            </FileButton>
            <button
              type="button"
              onClick={() => openExample().catch((error) => reportFailure("Opening the example", error))}
            >
              Try the example
            </button>
          </div>
          <p class="muted">Files are converted in this browser. Nothing is uploaded.</p>
        </div>
        <OptionFields />
      </div>
    </main>
  );
}
