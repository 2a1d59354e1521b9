import type { JSX, TargetedEvent } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Finding } from "../../src/inspect/finding.ts";
import { layerSwitchesHtml, overlaySvg } from "../../src/inspect/overlay.ts";
import { useDesk } from "../state/desk.ts";
import type { ShownPage, Summary } from "../worker/protocol.ts";
import { useLoaded, windowWidth } from "./hooks.ts";
import { findingAt, Markup } from "./markup.tsx";
import { PageList } from "./page-list.tsx";
import { EditorBar, TableEditor } from "./table-editor.tsx";

const ZOOMS = [1, 1.5, 2, 3];
/** Twice the screen's pixels at most: a phone's three times is slow to draw and looks no better. */
const MAX_PIXEL_RATIO = 2;
const LAYERS = layerSwitchesHtml({
  tables: true,
  cells: true,
  objects: true,
  text: true,
  rejected: false,
  coverage: false,
});

function Picture({ info, zoom }: { info: ShownPage; zoom: number }): JSX.Element {
  const { session, side } = useDesk();
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = async (): Promise<ImageBitmap | undefined> => {
    // On a narrow screen the renderer is not loaded until this side is shown.
    if (!canvas.current || getComputedStyle(canvas.current).visibility === "hidden") return undefined;
    return session.picture(info, canvas.current.clientWidth * Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
  };
  const { value, error } = useLoaded(draw, [zoom, side.value, windowWidth.value]);
  useLayoutEffect(() => {
    if (value) canvas.current?.getContext("bitmaprenderer")?.transferFromImageBitmap(value);
  }, [value]);
  if (error) return <p class="problem">This page cannot be drawn: {error}</p>;
  return <canvas ref={canvas} role="img" aria-label={`Page ${info.number}`} aria-busy={!value} />;
}

function Sheet({ info, findings, zoom }: { info: ShownPage; findings: Finding[]; zoom: number }): JSX.Element {
  const desk = useDesk();
  const overlay = useMemo(() => overlaySvg(info, findings), [info, findings]);
  const choose = (event: Event): void => {
    const pointed = findingAt(event);
    desk.choose(
      findings.find(({ id }) => id === pointed?.id),
      "page",
    );
  };
  return (
    <div class="gw-sheet" style={{ aspectRatio: info.width / info.height }}>
      <Picture info={info} zoom={zoom} />
      {desk.draft.value ? <TableEditor info={info} /> : <Markup html={overlay} onClick={choose} />}
    </div>
  );
}

function PageNumber({ pages }: { pages: number[] }): JSX.Element {
  const { target } = useDesk();
  const last = pages[pages.length - 1];
  const go = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    target.value = { page: pages.find((page) => page >= Number(currentTarget.value)) ?? last };
  };
  return (
    <label class="page-number">
      Page
      <input type="number" min={pages[0]} max={last} value={target.value?.page ?? pages[0]} onChange={go} />
      <span class="muted">of {last}</span>
    </label>
  );
}

export function PagePane({ summary }: { summary: Summary }): JSX.Element {
  const desk = useDesk();
  const [zoom, setZoom] = useState(1);
  const infos = useMemo(() => new Map(summary.pages.map((info) => [info.number, info])), [summary]);
  const infoOf = (page: number): ShownPage => infos.get(page) ?? summary.pages[0];
  const pages = [...infos.keys()];
  const changeZoom = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    setZoom(Number(currentTarget.value));
    desk.target.value = { page: pages[0], ...desk.target.value, from: "result" };
  };
  const draw = (): void => {
    desk.draft.value = "blank";
  };
  return (
    <div class="pane page-pane">
      <div class="toolbar">
        <PageNumber pages={pages} />
        <select aria-label="Zoom" value={zoom} onChange={changeZoom}>
          {ZOOMS.map((factor) => (
            <option key={factor} value={factor}>
              {factor === 1 ? "Fit" : `${factor * 100}%`}
            </option>
          ))}
        </select>
        <button type="button" class="last" disabled={Boolean(desk.draft.value)} onClick={draw}>
          Draw a table
        </button>
      </div>
      <Markup class="gw-layers" role="group" aria-label="Overlays" html={LAYERS} hidden={Boolean(desk.draft.value)} />
      {desk.draft.value && <EditorBar info={infoOf(desk.target.value?.page ?? pages[0])} />}
      <PageList
        side="page"
        label="Pages of the file"
        class="sheets"
        style={{ width: `${zoom * 100}%` }}
        pages={pages}
        version={summary}
        emptyStyle={(page) => ({ aspectRatio: infoOf(page).width / infoOf(page).height })}
        load={(page) => desk.session.findings(page)}
      >
        {(findings, page) => <Sheet info={infoOf(page)} findings={findings} zoom={zoom} />}
      </PageList>
    </div>
  );
}
