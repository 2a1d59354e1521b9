/** The style sheet of the HTML page. A CMS that takes fragments can use it as it is. */
export const STYLE_SHEET = `.pdf-table-wrap { margin: 1em 0; overflow-x: auto; }
.pdf-table-wrap table { border-collapse: collapse; }
.pdf-table-wrap caption { padding: 4px 0; text-align: start; }
.pdf-table-wrap th, .pdf-table-wrap td { text-align: start; vertical-align: top; }
.pdf-table-wrap p, .pdf-table-wrap ul, .pdf-table-wrap ol { margin: 0 0 4px; }
.pdf-table--lattice > table > * > tr > * { border: 1px solid #ccc; padding: 4px 8px; }
.pdf-table--borderless > table > * > tr > * { border: none; padding: 4px 12px 4px 0; }
.pdf-table-wrap th[scope="col"][colspan] { text-align: center; }
.pdf-table-wrap th[scope="row"] { font-weight: normal; }
.pdf-table-wrap .pdf-section > th, .pdf-table-wrap .pdf-total > *, .pdf-table-wrap dt { font-weight: bold; }
.pdf-table-wrap .pdf-number { text-align: end; font-variant-numeric: tabular-nums; }
.pdf-table-wrap [data-doubtful] { text-decoration: underline dotted #b45309; }
.pdf-table-wrap dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 8px 12px; }
.pdf-table-wrap dd { grid-column: 2; margin: 0; }
.pdf-marked { list-style: none; }
.pdf-visual { margin: 1em 0; }
.pdf-visual img { max-width: 100%; height: auto; }
.pdf-placeholder, .pdf-failed, .pdf-continuation { border: 1px dashed #767676; padding: 4px 8px; color: #555; }
.pdf-failed { border-color: #b00020; color: #b00020; }
.pdf-footnote, .pdf-furniture, .pdf-labels { font-size: 0.875em; }
.pdf-comment { border-inline-start: 3px solid #ccc; padding-inline-start: 8px; }
.pdf-formula { font-family: inherit; }`;

export const PAGE_STYLE =
  "body { max-width: 60em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif; }";
