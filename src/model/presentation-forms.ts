/** Ligatures, Kangxi radicals and the Arabic, Hebrew and vertical presentation forms: shapes, not characters. */
const PRESENTATION_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe44\ufe70-\ufefc]/g;

export const withoutPresentationForms = (text: string): string =>
  text.replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").trim());
