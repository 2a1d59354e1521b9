/** A font's style, from its name first, since descriptors are often careless, and then from its descriptor. */
import type { Typeface } from "../../model/marks.ts";
import type { Dict } from "../syntax/objects.ts";
import type { Mapping } from "./mapping.ts";
import { programOf } from "./programs/program.ts";

const FIXED_PITCH = 1 << 0;
const ITALIC = 1 << 6;
const FORCE_BOLD = 1 << 18;

const BOLD_WORDS = /bold|black|heavy|demi(?!light)|-medi(ital)?$|[-.,_](bd|blk|hv|sb|b|bi)(cn|it|ex)*$|-?W[6-9]\b/i;
const BOLD_SUFFIX = /[a-z\d](Bd|Blk|Hv)|(Lin(Libertine|Biolinum)[OT]?[BZ]I?)$|^Adv.*[.-]BI?(\+\w+)?$/;
const BOLD_TEX = /^(cm|ec|sf|tc|cs|pl|vn)(bx|b\d|bsy|mib|ssbx|ssdc|sx|bi|bl|rb|xc|so)|^(r?[tp]x|ntx)b|^eu[frs]b/i;
const LIGHT_WORDS = /regular|roman|book|light|thin|normal/i;
const ITALIC_WORDS = /ital|oblique|slant|kursiv|[-.,_](bd|b)?it?(\+\w+)?$/i;
const ITALIC_SUFFIX = /[a-z]It(?![a-z])|Lin(Libertine|Biolinum)[OT]?[BZ]?I$/;
const ITALIC_TEX = /^(cm|ec|sf|tc|cs|pl|vn)(ti|sl|mi|bxti|bxsl|ssi|itt|bi|bl|si|so)/i;
const MONOSPACE_WORDS =
  /mono(?!type)|courier|consol|typewriter|menlo|monaco|(?<!uni)code(?!c)|NimbusMon|^(cm|ec|sf|tc)(sl|i)?tt|^t1?xtt/i;
const MATH_WORDS =
  /math(?!design)|^MathDesign.*(symbol|extension)|^Kp--M-|^(cm(mi|b?sy|ex)|ms[ab]m|eu[frse][mbx]|rsfs|stmary|wasy|lasy|bbm|dsrom|esint)|^(r?[tp]x|ntx|newtx|newpx)b?(mi|sy|ex)|^mt(mi|sy|ex|2)|^MT-?Extra|^MnSymbol/i;

/** Names that a printer driver or typesetter made up, which say nothing of the style. */
const ANONYMOUS = /^(CIDFont\+|MSTT|TT[\dA-F]|Adv|Font\d|[A-Z]{1,2}[\d_]+$|$)/;

const MIN_BOLD_WEIGHT = 600;
const MIN_ITALIC_DEGREES = 5;
/** In thousandths of the em. Stems of regular faces are 60 to 100 thick, and a figure above these is made up. */
const BOLD_STEMS = [125, 220];
/** Ghostscript does not measure stems: it writes this share of the font's right bound. */
const GUESSED_STEM_SHARE = 0.15;
/** Ten equal widths may just be the digits. */
const MIN_GLYPHS_FOR_PITCH = 16;
const FULL_WIDTH = 1000;

export function typefaceOf({ name, descriptor, widths }: Mapping): Typeface {
  const flags = descriptor?.number("Flags") ?? 0;
  const anonymous = ANONYMOUS.test(name);
  const style = anonymous && descriptor?.entries.has("FontFile2") ? programOf(descriptor).style : undefined;
  const describedBold =
    style?.includes("Bold") ||
    (flags & FORCE_BOLD) !== 0 ||
    (descriptor?.number("FontWeight") ?? 0) >= MIN_BOLD_WEIGHT ||
    (anonymous && style === undefined && hasBoldStems(descriptor));
  const slant = Math.abs(descriptor?.number("ItalicAngle") ?? 0);
  return {
    name,
    bold:
      BOLD_WORDS.test(name) ||
      BOLD_SUFFIX.test(name) ||
      BOLD_TEX.test(name) ||
      (!LIGHT_WORDS.test(name) && describedBold),
    italic:
      ITALIC_WORDS.test(name + (style ?? "")) ||
      ITALIC_SUFFIX.test(name) ||
      ITALIC_TEX.test(name) ||
      (flags & ITALIC) !== 0 ||
      slant >= MIN_ITALIC_DEGREES,
    monospace: MONOSPACE_WORDS.test(name) || hasFixedPitch(widths, (flags & FIXED_PITCH) !== 0),
    math: MATH_WORDS.test(name),
  };
}

function hasBoldStems(descriptor: Dict | undefined): boolean {
  const stem = descriptor?.number("StemV") ?? 0;
  const guessed = Math.abs(stem - GUESSED_STEM_SHARE * (descriptor?.rect("FontBBox")?.right ?? 0)) < 1;
  return !guessed && stem >= BOLD_STEMS[0] && stem <= BOLD_STEMS[1];
}

/** East Asian fonts have a fixed pitch too, of half or all of the em, but they do not set code. */
function hasFixedPitch(widths: number[], flagged: boolean): boolean {
  const used = widths.filter((width) => width > 0);
  const [pitch] = used;
  if (used.length < (flagged ? 1 : MIN_GLYPHS_FOR_PITCH) || pitch >= FULL_WIDTH || pitch === FULL_WIDTH / 2)
    return false;
  return used.every((width) => Math.abs(width - pitch) <= 1);
}
