/** A scrolling list with a section for each page, in which only the sections near the screen have content. */
import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, CSSProperties, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Side, type Target, useDesk } from "../state/desk.ts";
import { useLoaded } from "./hooks.ts";

const LOOK_AHEAD_IN_SCREENS = 1;
const REVEAL_MARGIN_IN_PIXELS = 16;

interface Content<Value> {
  /** Everything is loaded again when this changes. */
  version: unknown;
  load(page: number): Promise<Value>;
  children(value: Value, page: number): ComponentChildren;
}

interface Props<Value> extends Content<Value> {
  side: Side;
  label: string;
  class: string;
  pages: number[];
  /** The size of a section with no content, given its height when it last had some. */
  emptyStyle(page: number, lastHeight: number | undefined): CSSProperties;
  style?: CSSProperties;
}

/** The index of the last section that starts at or above `y`. */
function sectionAt(sections: HTMLCollection, y: number): number {
  let [low, high] = [0, sections.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sections[middle] as HTMLElement).offsetTop <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The element for the finding, or else for what holds it, or else the section of its page. */
function elementFor(list: HTMLElement, pages: number[], side: Side, { page, finding }: Target): Element | undefined {
  const holder = side === "result" ? finding?.holder : undefined;
  const sectionOf = (wanted: number): Element | undefined => list.children[pages.findIndex((one) => one >= wanted)];
  const own = finding && `[data-id="${finding.id}"]`;
  const held = holder && `[data-id="${holder.id}"]`;
  const sections = [sectionOf(page), sectionOf(holder?.page ?? page)];
  for (const selector of [own, held && `${held} [data-page="${page}"]`, held])
    for (const section of sections) {
      const element = selector && section?.querySelector(selector);
      if (element) return element;
    }
  return sections[1];
}

function reveal(scroller: HTMLElement, element: Element, atTop: boolean): void {
  const [port, { top, bottom, height }] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  if (!atTop && top >= port.top && bottom <= port.bottom) return;
  scroller.scrollTop += top - port.top - Math.max(REVEAL_MARGIN_IN_PIXELS, atTop ? 0 : (port.height - height) / 2);
}

function Filling<Value>(props: Content<Value> & { page: number; empty: JSX.Element; onFilled(): void }): JSX.Element {
  const { value, error } = useLoaded(() => props.load(props.page), [props.version]);
  useLayoutEffect(props.onFilled, [value]);
  if (error) return <p class="problem">This page cannot be shown: {error}</p>;
  return value === undefined ? props.empty : <div data-filled>{props.children(value, props.page)}</div>;
}

export function PageList<Value>({ side, label, pages, emptyStyle, style, ...props }: Props<Value>): JSX.Element {
  const desk = useDesk();
  const scroller = useRef<HTMLElement>(null);
  const heights = useRef(new Map<Element, number>()).current;
  const [[first, last], setRange] = useState<number[]>([0, 0]);
  /** The target is kept in view while sections fill and shift, until the person takes this side over. */
  const following = useRef<Target | undefined>(desk.target.peek());
  const settledAt = useRef({ top: 0, height: 0 });

  const settle = useRef(() => {});
  settle.current = () => {
    const port = scroller.current;
    const list = port?.firstElementChild as HTMLElement | undefined;
    if (!port || !list) return;
    const element = following.current && elementFor(list, pages, side, following.current);
    if (element) reveal(port, element, element.parentElement === list);
    settledAt.current = { top: port.scrollTop, height: port.scrollHeight };
    for (const filled of list.querySelectorAll<HTMLElement>(":scope > * > [data-filled]"))
      heights.set(filled.parentElement as Element, filled.offsetHeight);
    const at = (screens: number): number => sectionAt(list.children, port.scrollTop + screens * port.clientHeight);
    const range = [at(-LOOK_AHEAD_IN_SCREENS), at(1 + LOOK_AHEAD_IN_SCREENS)];
    if (range[0] !== first || range[1] !== last) setRange(range);
  };

  const lead = (): void => {
    following.current = undefined;
  };

  const onScroll = (): void => {
    const port = scroller.current;
    if (!port?.firstElementChild) return;
    // Scrolling that neither `settle` nor a change of size explains is the person's.
    const { top, height } = settledAt.current;
    if (port.scrollTop !== top && port.scrollHeight === height) lead();
    settle.current();
    const page = pages[sectionAt(port.firstElementChild.children, port.scrollTop + port.clientHeight / 3)];
    if (!following.current && page !== desk.target.value?.page) desk.target.value = { page, from: side };
  };

  // A list that has just been opened goes to the target whichever side set it.
  const inherited = useRef(following.current);
  useSignalEffect(() => {
    const target = desk.target.value;
    following.current = target?.from === side && target !== inherited.current ? undefined : target;
    if (following.current) settle.current();
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => settle.current()));
    for (const element of [scroller.current, scroller.current?.firstElementChild])
      if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const sections = scroller.current?.firstElementChild?.children;
  return (
    <section
      ref={scroller}
      class={`page-list ${props.class}`}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it.
      tabIndex={0}
      onScroll={onScroll}
      onWheel={lead}
      onKeyDown={lead}
    >
      <div style={style}>
        {pages.map((page, i) => {
          const empty = <div class="empty" style={emptyStyle(page, sections && heights.get(sections[i]))} />;
          return (
            <div key={page} data-page={page}>
              {i >= first && i <= last ? (
                <Filling {...props} page={page} empty={empty} onFilled={() => settle.current()} />
              ) : (
                empty
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
