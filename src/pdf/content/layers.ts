/** Optional content, as a viewer first shows it (ISO 32000, 8.11). */
import { Dict, type Direct, oncePerDict } from "../syntax/objects.ts";

const groupsSwitchedOff = oncePerDict((catalog: Dict): Set<Direct> => {
  const properties = catalog.dict("OCProperties");
  const defaults = properties?.dict("D");
  if (!properties || !defaults) return new Set();
  const off = new Set(defaults.name("BaseState") === "OFF" ? properties.list("OCGs") : []);
  for (const group of defaults.list("ON")) off.delete(group);
  for (const group of defaults.list("OFF")) off.add(group);
  return off;
});

const isKnownOff = oncePerDict(isSwitchedOff);

/** `content` is an optional content group, or a membership dictionary. */
export function isHidden(content: Dict | undefined, catalog: Dict): boolean {
  return content !== undefined && isKnownOff(content, catalog);
}

function isSwitchedOff(content: Dict, catalog: Dict): boolean {
  const off = groupsSwitchedOff(catalog);
  const isOn = (group: Dict): boolean =>
    !off.has(group) && group.dict("Usage")?.dict("View")?.name("ViewState") !== "OFF";
  if (content.name("Type") !== "OCMD") return !isOn(content);

  const verdicts = new Map<Direct, boolean>();
  const holds = (expression: Direct, depth: number): boolean => {
    if (expression instanceof Dict) return isOn(expression);
    if (!Array.isArray(expression) || depth > content.store.limits.nesting) return true;
    if (!verdicts.has(expression)) {
      verdicts.set(expression, true);
      const [operator, ...operands] = expression.map((item) => content.store.resolve(item));
      const values = operands.map((operand) => holds(operand, depth + 1));
      verdicts.set(
        expression,
        operator === "Not" ? !values[0] : operator === "And" ? values.every(Boolean) : values.some(Boolean),
      );
    }
    return verdicts.get(expression) === true;
  };
  if (content.entries.has("VE")) return !holds(content.get("VE"), 0);

  const states = content
    .list("OCGs")
    .filter((group) => group instanceof Dict)
    .map(isOn);
  if (!states.length) return false;
  const policy = content.name("P") ?? "AnyOn";
  const wanted = policy.endsWith("On");
  return policy.startsWith("All") ? states.includes(!wanted) : !states.includes(wanted);
}
