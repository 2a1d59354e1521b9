/** The labels that open captions, in the commoner languages. */

const TABLE_WORDS = "tab(?:le|leau|elle|ella|ela|el|la|ulka|lo)?|cuadro|quadro|таблица|πίνακας|bảng|جدول|表|표";
const FIGURE_WORDS =
  "fig(?:ure|ura|uur|ur)?|abb(?:ildung)?|chart|graph(?:ique)?|gráfic[oa]|diagram|exhibit|illustration|image|photo|" +
  "plate|map|scheme|listing|algorithm|gambar|rys(?:unek)?|obr|şekil|рис(?:унок)?|hình|شكل|图|圖|図|그림";
const CAPTION_LABEL = new RegExp(
  `^[[<【]?(?:supplementary |appendix )?(?:(${TABLE_WORDS})|${FIGURE_WORDS})\\.? ?` +
    "(?:(?:[a-z]{1,2}[.-]?)?\\d+(?:[.\\-–]\\d+)*[a-z]?|[ivx]+|[a-z](?=[.:])|(?=: ))(?![\\p{L}\\d])",
  "iu",
);

/** What a text such as "Table 2. Costs" is the caption of. "Table 2 shows" is a sentence, not a caption. */
export function captionSubject(text: string): "table" | "visual" | undefined {
  const match = CAPTION_LABEL.exec(text);
  if (!match || /^(?: ?\(\w\))?(?: \p{Ll}{2}|[,;)])/u.test(text.slice(match[0].length, match[0].length + 8))) return;
  return match[1] ? "table" : "visual";
}
