import { EVEN_ODD, FILL, type PathPainter, STROKE } from "./paths.ts";
import type { Scanner } from "./scanner.ts";
import type { State } from "./state.ts";

const CLOSE = 8;

/** Returns false, and does nothing, for any other operator. */
export function runPathOperator(operator: number, path: PathPainter, s: Scanner, state: State): boolean {
  const { matrix } = state;
  const { numbers: n, top } = s;
  switch (operator) {
    case 0x6c: // l
      path.lineTo(matrix, n[top - 2], n[top - 1]);
      break;
    case 0x6d: // m
      path.moveTo(matrix, n[top - 2], n[top - 1]);
      break;
    case 0x63: // c
      path.curveTo(matrix, n[top - 6], n[top - 5], n[top - 4], n[top - 3], n[top - 2], n[top - 1]);
      break;
    case 0x7265: // re
      path.rectangle(matrix, n[top - 4], n[top - 3], n[top - 2], n[top - 1]);
      break;
    case 0x76: // v
      path.curveTo(matrix, Number.NaN, 0, n[top - 4], n[top - 3], n[top - 2], n[top - 1]);
      break;
    case 0x79: // y
      path.curveTo(matrix, n[top - 4], n[top - 3], n[top - 2], n[top - 1], n[top - 2], n[top - 1]);
      break;
    case 0x68: // h
      path.close();
      break;
    case 0x57: // W
    case 0x572a: // W*
      path.clipRule = operator === 0x57 ? FILL : EVEN_ODD;
      break;
    default: {
      const mode = paintMode(operator);
      if (mode < 0) return false;
      if (mode & CLOSE) path.close();
      path.paint(state, mode);
    }
  }
  return true;
}

/** What a path-painting operator does, or -1 for any other operator. */
function paintMode(operator: number): number {
  switch (operator) {
    case 0x6e: // n
      return 0;
    case 0x66: // f
    case 0x46: // F
      return FILL;
    case 0x662a: // f*
      return FILL | EVEN_ODD;
    case 0x53: // S
      return STROKE;
    case 0x73: // s
      return CLOSE | STROKE;
    case 0x42: // B
      return FILL | STROKE;
    case 0x422a: // B*
      return FILL | EVEN_ODD | STROKE;
    case 0x62: // b
      return CLOSE | FILL | STROKE;
    case 0x622a: // b*
      return CLOSE | FILL | EVEN_ODD | STROKE;
    default:
      return -1;
  }
}
