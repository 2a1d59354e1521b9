/** Drawing a table's area and moving its sides and column edges, by pointer or by keyboard. */
import type { CSSProperties, JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box } from "../../src/model/common.ts";
import { useDesk } from "../state/desk.ts";
import {
  clamp,
  type Draft,
  decisionOf,
  isDrawn,
  isInside,
  newDraft,
  withEdges,
  withSide,
  withWidestColumnHalved,
} from "../state/draft.ts";
import type { ShownPage } from "../worker/protocol.ts";

const SIDES = ["Left side", "Top side", "Right side", "Bottom side"];
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SHIFT_STEP_IN_POINTS = 10;

type Point = [x: number, y: number];

function pointAt({ currentTarget, clientX, clientY }: MouseEvent, { width, height }: ShownPage): Point {
  const sheet = ((currentTarget as Element).closest(".gw-sheet") as Element).getBoundingClientRect();
  return [
    clamp((clientX - sheet.left) / sheet.width, 0, 1) * width,
    clamp((clientY - sheet.top) / sheet.height, 0, 1) * height,
  ];
}

/** Follows the pointer from this press until it is let go. */
function drag(press: TargetedPointerEvent<HTMLElement>, info: ShownPage, onMove: (point: Point) => void): void {
  const element = press.currentTarget;
  element.setPointerCapture(press.pointerId);
  element.onpointermove = (event) => onMove(pointAt(event, info));
  element.onlostpointercapture = () => {
    element.onpointermove = null;
  };
}

const share = (position: number, extent: number): string => `${(position / extent) * 100}%`;

function placed([left, top, right, bottom]: Box, { width, height }: ShownPage): CSSProperties {
  return {
    left: share(left, width),
    top: share(top, height),
    width: share(right - left, width),
    height: share(bottom - top, height),
  };
}

interface HandleProps {
  label: string;
  info: ShownPage;
  area: Box;
  /** 0 for a line that moves sideways, 1 for one that moves up and down. */
  axis: number;
  position: number;
  class: string;
  onMove(position: number): void;
  onRemove?(): void;
}

function Handle({ label, info, area, axis, position, onMove, onRemove, ...props }: HandleProps): JSX.Element {
  const extent = axis ? info.height : info.width;
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key];
    if (step) onMove(clamp(position + step * (event.shiftKey ? SHIFT_STEP_IN_POINTS : 1), 0, extent));
    else if (event.key === "Delete" || event.key === "Backspace") onRemove?.();
    else return;
    event.preventDefault();
  };
  return (
    <div
      class={`handle ${props.class}`}
      style={placed(area.with(axis, position).with(axis + 2, position) as Box, info)}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis ? "vertical" : "horizontal"}
      aria-valuemin={0}
      aria-valuemax={extent}
      aria-valuenow={Math.round(position)}
      onKeyDown={onKeyDown}
      onPointerDown={(press) => drag(press, info, (point) => onMove(point[axis]))}
    />
  );
}

function Handles({ draft, info, update }: { draft: Draft; info: ShownPage; update(draft: Draft): void }): JSX.Element {
  const { box, axis, edges } = draft;
  const addEdge = (event: MouseEvent): void => update(withEdges(draft, [...edges, pointAt(event, info)[axis]]));
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the bar's button does the same for the keyboard. */}
      <div class="draft-area" style={placed(box, info)} onDblClick={addEdge} />
      {box.map((position, side) => (
        <Handle
          key={SIDES[side]}
          {...{ info, position, area: box, axis: side % 2, label: SIDES[side], class: "side" }}
          onMove={(to) => update(withSide(draft, side, to))}
        />
      ))}
      {edges.map((position, i) => (
        <Handle
          key={i}
          {...{ info, position, area: box, axis, label: `Column edge ${i + 1}` }}
          class={isInside(draft, position) ? "edge" : "edge outside"}
          onMove={(to) => update(withEdges(draft, edges.with(i, to)))}
          onRemove={() => update(withEdges(draft, edges.toSpliced(i, 1)))}
        />
      ))}
    </>
  );
}

export function TableEditor({ info }: { info: ShownPage }): JSX.Element {
  const { draft } = useDesk();
  const current = draft.value;
  const update = (next: Draft): void => {
    draft.value = next;
  };
  const draw = (press: TargetedPointerEvent<HTMLElement>): void => {
    if (current !== "blank") return;
    const [startX, startY] = pointAt(press, info);
    drag(press, info, ([x, y]) => {
      const box: Box = [Math.min(x, startX), Math.min(y, startY), Math.max(x, startX), Math.max(y, startY)];
      if (isDrawn(box)) update(newDraft(info, box));
    });
  };
  return (
    <div class={current === "blank" ? "editor blank" : "editor"} onPointerDown={draw}>
      {typeof current === "object" && current.page === info.number && (
        <Handles draft={current} info={info} update={update} />
      )}
    </div>
  );
}

/** `info` is the page in view. */
export function EditorBar({ info }: { info: ShownPage }): JSX.Element {
  const desk = useDesk();
  const draft = desk.draft.value;
  const bar = useRef<HTMLDivElement>(null);
  // A plain effect runs a frame later, and would take the focus from a handle that has it by then.
  useLayoutEffect(() => bar.current?.querySelector("button")?.focus(), []);
  const set = (next: Draft | undefined): void => {
    desk.draft.value = next;
  };
  const drawn = typeof draft === "object" ? draft : undefined;
  const apply = (): void => {
    set(undefined);
    if (drawn) void desk.decide(decisionOf(drawn), drawn.formerPlace);
  };
  const wholePage = newDraft(info, [0, 0, info.width, info.height]);
  return (
    <div class="editor-bar" ref={bar}>
      <p>
        {drawn
          ? "Drag the sides and column edges. Double-click to add an edge; drag one out to remove it. With no edges, the columns are found for you."
          : "Drag over the table on the page."}
      </p>
      <div class="actions">
        <button type="button" onClick={() => set(drawn ? withWidestColumnHalved(drawn) : wholePage)}>
          {drawn ? "Add column edge" : "Use the whole page"}
        </button>
        <button type="button" onClick={() => set(undefined)}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={!drawn} onClick={apply}>
          Apply
        </button>
      </div>
    </div>
  );
}
