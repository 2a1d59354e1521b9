/** Marked content: layers, tags, artifacts and replacement text (ISO 32000, 14.6 and 14.9.4). */
import type { Tag } from "../../model/marks.ts";
import { glyphText, UNMAPPED } from "../fonts/unicode.ts";
import type { Dict } from "../syntax/objects.ts";
import { isHidden } from "./layers.ts";
import type { Sheet } from "./sheet.ts";
import { Tags } from "./tags.ts";

/** What was in force before a sequence began. */
interface Sequence {
  hiddenLayer: boolean;
  tag: Tag | undefined;
  artifact: string | undefined;
  actualText: string | undefined;
  firstGlyph: number;
}

/** An open sequence counts this much towards the page's decompressed bytes. */
const SEQUENCE_COST_IN_BYTES = 128;

export class MarkedContent {
  private readonly open: Sequence[] = [];
  private readonly tags: Tags;
  private readonly sheet: Sheet;
  private readonly catalog: Dict;

  constructor(sheet: Sheet, catalog: Dict) {
    this.sheet = sheet;
    this.catalog = catalog;
    this.tags = new Tags(catalog);
  }

  get depth(): number {
    return this.open.length;
  }

  /** `owner` is the page or form whose content is being read. */
  begin(name: string, properties: Dict | undefined, owner: Dict): void {
    const { sheet } = this;
    const { hiddenLayer, tag, artifact } = sheet;
    sheet.spend(SEQUENCE_COST_IN_BYTES);
    this.open.push({
      hiddenLayer,
      tag,
      artifact,
      actualText: properties?.text("ActualText"),
      firstGlyph: sheet.glyphCount,
    });
    if (name === "OC") sheet.hiddenLayer ||= isHidden(properties, this.catalog);
    else if (name === "Artifact") sheet.artifact = properties?.name("Subtype") ?? properties?.name("Type") ?? name;
    else {
      const identifier = properties?.number("MCID");
      if (identifier !== undefined) sheet.tag = this.tags.ofContent(owner, identifier) ?? tag;
    }
  }

  /** Ends sequences until `depth` are left. */
  endDownTo(depth: number): void {
    const { sheet, open } = this;
    while (open.length > depth) {
      const { hiddenLayer, tag, artifact, actualText, firstGlyph } = open[open.length - 1];
      open.pop();
      sheet.hiddenLayer = hiddenLayer;
      sheet.tag = tag;
      sheet.artifact = artifact;
      if (actualText !== undefined && firstGlyph < sheet.glyphCount) replaceText(sheet, firstGlyph, actualText);
    }
  }
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

/** Replacement text is meant for a ligature, a symbol or a hyphenated word. */
const MOST_REPLACED_GLYPHS = 24;

/** Glyphs that can be read are kept where the replacement adds nothing, for they are what is seen, each in its place. */
function replaceText(sheet: Sheet, first: number, actualText: string): void {
  const { buffer, glyphCount } = sheet;
  sheet.spend(8 * (glyphCount - first));
  const shown = withoutSpaces(buffer.text.slice(first, glyphCount).join(""));
  const replacement = glyphText(actualText);
  const meant = withoutSpaces(replacement);
  const readable = !/[\ufffd\p{Co}]/u.test(shown);
  const addsNothing =
    meant === shown || !meant || meant.includes(UNMAPPED) || glyphCount - first > MOST_REPLACED_GLYPHS;
  if (readable && addsNothing) return;
  buffer.text.fill("", first, glyphCount);
  buffer.text[first] = replacement;
}
