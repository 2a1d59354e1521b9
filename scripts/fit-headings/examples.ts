/** Documents with their candidate headings, and the right answer for each. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isHeldOut, pdfNames } from "../../bench/corpus.ts";
import { findFurniture } from "../../src/layout/furniture.ts";
import { type Candidate, candidatesAmong, outlineLevels } from "../../src/layout/headings.ts";
import { bodyStyleOf } from "../../src/layout/styles.ts";
import type { Draft, Style } from "../../src/layout/types.ts";
import { plainForm } from "../../src/page/patterns.ts";
import { analysePage } from "../../src/pipeline/analyse-page.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import labels from "./labels.json" with { type: "json" };

export interface Example {
  /** Pages that were cut from one document have the same source. */
  source: string;
  /** Answers that people gave count for more than ours. */
  trust: number;
  body: Style;
  candidates: Candidate[];
  /** Candidates that could be read either way have no answer. */
  answers: Map<Draft, boolean>;
}

type Judge = (draft: Draft) => boolean | undefined;

const SETS_WITH_TRUTH = ["pages", "outlines"];
const TRUST_IN_TRUTH = 3;
const LABELLED_PAGES = 5;

async function exampleOf(path: string, source: string, pageCount: number, judge: Judge): Promise<Example> {
  const conversion = await openConversion(readFileSync(path), { ocr: "off" });
  const numbers = conversion.pageNumbers.slice(0, pageCount);
  const pages: Draft[][] = [];
  for (const number of numbers) pages.push((await analysePage(conversion, number)).layout.drafts);
  const drafts = pages.flat();
  const body = bodyStyleOf(drafts);
  const furniture = findFurniture(pages, body);
  const flow = drafts.filter((draft) => !furniture.has(draft));
  const byPage = Map.groupBy(flow, ({ page }) => page);
  const candidates = candidatesAmong(byPage, body, outlineLevels(byPage, conversion.source.outline()));
  const answers = new Map<Draft, boolean>();
  for (const { draft } of candidates) {
    const answer = judge(draft);
    if (answer !== undefined) answers.set(draft, answer);
  }
  return { source, trust: 1, body, candidates, answers };
}

function byTruth(path: string): Judge {
  const titles = [".md", ".alt.md"]
    .map((ending) => path.replace(/\.pdf$/, ending))
    .filter((truth) => existsSync(truth))
    .flatMap(
      (truth) =>
        readFileSync(truth, "utf8")
          .replace(/```.*?```/gs, "")
          .match(/^#+ .*/gm) ?? [],
    )
    .map(plainForm);
  const isMostOf = (part: string, whole: string): boolean => whole.includes(part) && part.length > 0.66 * whole.length;
  return ({ content }) => {
    const text = plainForm(content.text);
    return titles.some((title) => isMostOf(title, text) || isMostOf(text, title));
  };
}

/** The labels are model-labelled: each heading's place as `page:left,top`, after a `?` where it is doubtful. */
function byLabels(listed: string): Judge {
  const places = new Set(listed.split(" "));
  return ({ page, box }) => {
    const place = `${page}:${Math.round(box[0])},${Math.round(box[1])}`;
    return places.has(`?${place}`) ? undefined : places.has(place);
  };
}

export async function examplesIn(corpus: string): Promise<Example[]> {
  const examples: Example[] = [];
  for (const set of SETS_WITH_TRUTH) {
    for (const name of pdfNames(join(corpus, set)).filter((_, index) => !isHeldOut(index))) {
      const path = join(corpus, set, name);
      examples.push({ ...(await exampleOf(path, name, Infinity, byTruth(path))), trust: TRUST_IN_TRUTH });
    }
  }
  for (const [name, listed] of Object.entries(labels)) {
    examples.push(await exampleOf(join(corpus, name), name.replace(/_page.*/, ""), LABELLED_PAGES, byLabels(listed)));
  }
  return examples;
}
