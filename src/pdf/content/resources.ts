import { type Font, fontOf } from "../fonts/font.ts";
import { Dict, oncePerDict } from "../syntax/objects.ts";

/** Stands in for a font that was never defined, as viewers put their default there. */
export const defaultFontOf = oncePerDict((catalog: Dict): Font => fontOf(new Dict(catalog.store)));

/** The named resources of a page or form (ISO 32000, 7.8.3). Like viewers, a form also uses those of its caller. */
export class Resources {
  private readonly dict: Dict | undefined;
  private readonly fonts = new Map<string, Font | undefined>();
  /** The page or form. */
  readonly owner: Dict;
  private readonly catalog: Dict;
  private readonly outer: Resources | undefined;

  constructor(owner: Dict, catalog: Dict, outer: Resources | undefined) {
    this.owner = owner;
    this.catalog = catalog;
    this.outer = outer;
    this.dict = owner.holderOf("Resources").dict("Resources");
  }

  /** The dictionary of one kind of resource that defines `name`. */
  definer(kind: string, name: string): Dict | undefined {
    const own = this.dict?.dict(kind);
    return own?.entries.has(name) ? own : this.outer?.definer(kind, name);
  }

  find(kind: string, name: string): Dict | undefined {
    return this.definer(kind, name)?.dict(name);
  }

  /** Undefined if the file has lost it. */
  font(name: string): Font | undefined {
    return this.fonts.get(name) ?? this.loadFont(name);
  }

  /** Whether the file had a resource that cannot be found, as opposed to never defining it. */
  isLost(kind: string, name: string): boolean {
    const { owner, dict } = this;
    const path = [
      owner.holderOf("Resources").entries.get("Resources"),
      dict?.entries.get(kind),
      dict?.dict(kind)?.entries.get(name),
    ];
    return path.some((step) => owner.store.isLost(step)) || this.outer?.isLost(kind, name) === true;
  }

  private loadFont(name: string): Font | undefined {
    const dict = this.find("Font", name) ?? this.catalog.dict("AcroForm")?.dict("DR")?.dict("Font")?.dict(name);
    if (!dict) return this.definer("Font", name) || this.isLost("Font", name) ? undefined : defaultFontOf(this.catalog);
    const font = fontOf(dict);
    this.fonts.set(name, font);
    return font;
  }
}
