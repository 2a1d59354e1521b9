import type { JSX } from "preact";
import { options } from "../state/files.ts";
import type { Job } from "../state/job.ts";
import type { Options } from "../worker/protocol.ts";

function set(changes: Options): void {
  options.value = { ...options.value, ...changes };
}

export function OptionFields(): JSX.Element {
  const { pages, ocr, join, furniture } = options.value;
  return (
    <div class="option-fields">
      <label class="field">
        Pages
        <input
          value={pages ?? ""}
          placeholder="All, or 1-3,7"
          onInput={({ currentTarget }) => set({ pages: currentTarget.value.trimStart() || undefined })}
        />
      </label>
      <label class="field">
        OCR (English)
        <select value={ocr} onChange={({ currentTarget }) => set({ ocr: currentTarget.value as Options["ocr"] })}>
          <option value="auto">Where needed</option>
          <option value="force">Every page</option>
          <option value="off">Off</option>
        </select>
      </label>
      <label class="check">
        <input type="checkbox" checked={join} onChange={({ currentTarget }) => set({ join: currentTarget.checked })} />
        Join tables across pages
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={furniture === "keep"}
          onChange={({ currentTarget }) => set({ furniture: currentTarget.checked ? "keep" : "drop" })}
        />
        Keep headers and footers
      </label>
    </div>
  );
}

export function ConvertAgain({ job }: { job: Job }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    void job.start(options.value);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <OptionFields />
      <button type="submit" class="primary">
        Convert again
      </button>
    </form>
  );
}
