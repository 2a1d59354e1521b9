/** Which sections of a scrolling list of pages are near the screen, and keeping the two sides in step. */
import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Desk, type Side, type Target, useDesk } from "../state/desk.ts";

const LOOK_AHEAD_IN_SCREENS = 1;
/** The page at this height of the screen is the current one. */
const READING_LINE_IN_SCREENS = 1 / 3;
const REVEAL_MARGIN_IN_PIXELS = 16;

type Range = [first: number, last: number];

const sectionsIn = (port: HTMLElement): HTMLCollectionOf<HTMLElement> =>
  (port.firstElementChild as HTMLElement).children as HTMLCollectionOf<HTMLElement>;

/** The index of the section that lies so many screens below the top of the port. */
function sectionAt(port: HTMLElement, screens: number): number {
  const sections = sectionsIn(port);
  const y = port.scrollTop + screens * port.clientHeight;
  let [low, high] = [0, sections.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sections[middle].offsetTop <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

function reveal(port: HTMLElement, element: Element, atTop: boolean): void {
  const [screen, { top, bottom, height }] = [port.getBoundingClientRect(), element.getBoundingClientRect()];
  if (!atTop && top >= screen.top && bottom <= screen.bottom) return;
  port.scrollTop += top - screen.top - Math.max(REVEAL_MARGIN_IN_PIXELS, atTop ? 0 : (screen.height - height) / 2);
}

class PageWindow {
  /** The scrolling element. Its one child holds a section for each of `pages`. */
  port: HTMLElement | null = null;
  pages: number[] = [];
  /** The height of each page's section when it last had content. */
  readonly heights = new Map<number, number>();
  readonly #desk: Desk;
  readonly #side: Side;
  readonly #onRange: (range: Range) => void;
  /** It is kept in view while sections fill and shift, until the person takes this side over. */
  #following: Target | undefined;
  #isNew = true;
  #settledAt = { top: 0, height: 0 };

  constructor(desk: Desk, side: Side, onRange: (range: Range) => void) {
    this.#desk = desk;
    this.#side = side;
    this.#onRange = onRange;
  }

  /** A list that has just been opened goes to the target whichever side set it. */
  follow(target: Target | undefined): void {
    this.#following = this.#isNew || target?.from !== this.#side ? target : undefined;
    this.#isNew = false;
    if (this.#following) this.settle();
  }

  readonly release = (): void => {
    this.#following = undefined;
  };

  /** To be called whenever anything may have moved. */
  readonly settle = (): void => {
    const { port } = this;
    if (!port) return;
    if (this.#following) this.#show(port, this.#following);
    this.#settledAt = { top: port.scrollTop, height: port.scrollHeight };
    for (const filled of port.querySelectorAll<HTMLElement>(":scope > * > * > [data-filled]"))
      this.heights.set(Number(filled.parentElement?.dataset.page), filled.offsetHeight);
    this.#onRange([sectionAt(port, -LOOK_AHEAD_IN_SCREENS), sectionAt(port, 1 + LOOK_AHEAD_IN_SCREENS)]);
  };

  readonly scrolled = (): void => {
    const { port } = this;
    if (!port) return;
    // Scrolling that neither `settle` nor a change of size explains is the person's.
    if (port.scrollTop !== this.#settledAt.top && port.scrollHeight === this.#settledAt.height) this.release();
    this.settle();
    const page = this.pages[sectionAt(port, READING_LINE_IN_SCREENS)];
    const { target } = this.#desk;
    if (!this.#following && page !== target.value?.page) target.value = { page, from: this.#side };
  };

  /** Shows the finding, or else what holds it, or else the top of its page. */
  #show(port: HTMLElement, { page, finding }: Target): void {
    const holder = this.#side === "result" ? finding?.holder : undefined;
    const sections = [page, holder?.page ?? page].map((wanted) =>
      sectionsIn(port).item(this.pages.findIndex((one) => one >= wanted)),
    );
    const held = holder && `[data-id="${holder.id}"]`;
    const selectors = [finding && `[data-id="${finding.id}"]`, held && `${held} [data-page="${page}"]`, held];
    const found = selectors.flatMap((selector) => sections.map((one) => selector && one?.querySelector(selector)));
    const element = found.find(Boolean);
    if (element) reveal(port, element, false);
    else if (sections[0]) reveal(port, sections[0], true);
  }
}

export function usePageWindow(side: Side, pages: number[]): [PageWindow, Range] {
  const desk = useDesk();
  const [range, setRange] = useState<Range>([0, 0]);
  const [view] = useState(() => {
    return new PageWindow(desk, side, (next) => setRange((now) => (`${now}` === `${next}` ? now : next)));
  });
  view.pages = pages;
  useSignalEffect(() => view.follow(desk.target.value));
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(view.settle));
    for (const element of [view.port, view.port?.firstElementChild]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [view, range];
}
