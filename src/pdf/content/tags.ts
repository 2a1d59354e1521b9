/** The structure elements that marked content belongs to (ISO 32000, 14.7). */
import type { Tag } from "../../model/marks.ts";
import { asDict, type Dict, oncePerDict, Ref, type Value } from "../syntax/objects.ts";
import { treeEntries } from "../syntax/trees.ts";

const LONGEST_ROLE_CHAIN = 8;

const parentTreeOf = oncePerDict((root: Dict) => treeEntries(root.dict("ParentTree"), "Nums"));

/** The tags of one page. An element is parsed only when a later stage first asks about it. */
export class Tags {
  private readonly elements = new Map<Value, Element>();
  private readonly root: Dict | undefined;
  private owner: Dict | undefined;
  private owned: Value[] = [];

  constructor(catalog: Dict) {
    this.root = catalog.dict("StructTreeRoot");
  }

  /** `owner` is the page or form whose content holds the identifier. */
  ofContent(owner: Dict, identifier: number): Tag | undefined {
    if (!this.root) return undefined;
    if (owner !== this.owner) {
      const list = owner.store.resolve(parentTreeOf(this.root).get(owner.number("StructParents") ?? -1));
      this.owner = owner;
      this.owned = Array.isArray(list) ? list : [];
    }
    return this.element(this.owned[identifier], 0);
  }

  /** An element first met by climbing `height` parents. Every chain of parents ends, even in a cyclic tree. */
  element(value: Value, height: number): Element | undefined {
    if (!this.root || !(value instanceof Ref) || height > this.root.store.limits.nesting) return undefined;
    let element = this.elements.get(value.number);
    if (!element) {
      element = new Element(this, this.root, value, height);
      this.elements.set(value.number, element);
    }
    return element;
  }
}

function spanOf(cell: Dict): Tag["span"] {
  const attributes = [cell.get("A")].flat().map((value) => asDict(cell.store.resolve(value)));
  const count = (key: string): number => Math.max(1, ...attributes.map((owner) => Math.floor(owner?.number(key) ?? 1)));
  return { rows: count("RowSpan"), columns: count("ColSpan") };
}

class Element implements Tag {
  private known: Tag | undefined = undefined;
  private climbing = false;
  private readonly tags: Tags;
  private readonly root: Dict;
  private readonly ref: Ref;
  private readonly height: number;

  constructor(tags: Tags, root: Dict, ref: Ref, height: number) {
    this.tags = tags;
    this.root = root;
    this.ref = ref;
    this.height = height;
  }

  get role(): string {
    return (this.known ?? this.read()).role;
  }

  get parent(): Tag | undefined {
    return (this.known ?? this.read()).parent;
  }

  get alt(): string | undefined {
    return (this.known ?? this.read()).alt;
  }

  get span(): Tag["span"] {
    return (this.known ?? this.read()).span;
  }

  private read(): Tag {
    const dict = asDict(this.root.store.resolve(this.ref));
    const roleMap = this.root.dict("RoleMap");
    let role = dict?.name("S") ?? "";
    for (let step = 0; step < LONGEST_ROLE_CHAIN && roleMap?.name(role); step++) role = roleMap.name(role) ?? role;
    this.climbing = true;
    const above = this.tags.element(dict?.entries.get("P"), this.height + 1);
    // The root has no role. A parent that is still being read closes a cycle.
    const parent = above && !above.climbing && above.role ? above : undefined;
    this.climbing = false;
    this.known = {
      role,
      parent,
      alt: dict?.text("Alt"),
      span: dict && (role === "TD" || role === "TH") ? spanOf(dict) : undefined,
    };
    return this.known;
  }
}
