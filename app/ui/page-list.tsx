/** A scrolling list with a section for each page, in which only the sections near the screen have content. */
import type { ComponentChildren, CSSProperties, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Side } from "../state/desk.ts";
import { useLoaded } from "./hooks.ts";
import { usePageWindow } from "./page-window.ts";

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

function Filling<Value>(props: Content<Value> & { page: number; empty: JSX.Element; onFilled(): void }): JSX.Element {
  const { value, error } = useLoaded(() => props.load(props.page), [props.version]);
  useLayoutEffect(props.onFilled, [value]);
  if (error) return <p class="problem">This page cannot be shown: {error}</p>;
  return value === undefined ? props.empty : <div data-filled>{props.children(value, props.page)}</div>;
}

export function PageList<Value>({ side, label, pages, emptyStyle, style, ...props }: Props<Value>): JSX.Element {
  const [view, [first, last]] = usePageWindow(side, pages);
  const sections = pages.map((page, i) => {
    const empty = <div class="empty" style={emptyStyle(page, view.heights.get(page))} />;
    return (
      <div key={page} data-page={page}>
        {i >= first && i <= last ? <Filling {...props} page={page} empty={empty} onFilled={view.settle} /> : empty}
      </div>
    );
  });
  return (
    <section
      ref={(port) => {
        view.port = port;
      }}
      class={`page-list ${props.class}`}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it.
      tabIndex={0}
      onScroll={view.scrolled}
      onWheel={view.release}
      onKeyDown={view.release}
    >
      <div style={style}>{sections}</div>
    </section>
  );
}
