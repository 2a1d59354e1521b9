/** Draws examples/lease.pdf: ruled and borderless tables, one across a page break, a signature and a seal. */
import { writeFile } from "node:fs/promises";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { sumOf } from "../src/geometry/series.ts";
import { type Fonts, GREY, HEIGHT, LEFT, NAVY, RIGHT, Sheet, WIDTH } from "./draw-example/sheet.ts";
import { seal, signature, signatureLine } from "./draw-example/signing.ts";
import { borderlessTable, type Column, groupedTable, keyValues, ruledTable } from "./draw-example/tables.ts";

const TITLE = "Commercial Lease Agreement";
const QUARTERS = 12;
const QUARTERS_ON_FIRST_PAGE = 9;
const SERVICES_BY_QUARTER = [1950, 2040, 2130];
const UNITS = [
  { name: "Suite 210", use: "Offices", area: 1840, rent: 4600 },
  { name: "Suite 215", use: "Meeting rooms", area: 620, rent: 1550 },
  { name: "Bay 4", use: "Storage", area: 450, rent: 540 },
];

const figure = (value: number): string => value.toLocaleString("en-US");
const dollars = (value: number): string =>
  `$${value.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
const columnsAt = (textColumns: number, ...edges: number[]): Column[] =>
  [...edges, RIGHT].map((right, i) => ({ right, align: i < textColumns ? "left" : "right" }));

function unitRows(): string[][] {
  const total = {
    name: "Total",
    use: "",
    area: sumOf(UNITS, (unit) => unit.area),
    rent: sumOf(UNITS, (unit) => unit.rent),
  };
  return [...UNITS, total].map(({ name, use, area, rent }) => [
    name,
    use,
    figure(area),
    dollars(rent),
    dollars(12 * rent),
  ]);
}

function scheduleRows(): string[][] {
  const payments = Array.from({ length: QUARTERS }, (_, quarter) => {
    const year = Math.floor(quarter / 4);
    const rent = Math.round(300 * sumOf(UNITS, (unit) => unit.rent) * 1.03 ** year) / 100;
    const due = `1 ${["January", "April", "July", "October"][quarter % 4]} ${2027 + year}`;
    return { title: `Year ${year + 1}, Q${(quarter % 4) + 1}`, due, rent, services: SERVICES_BY_QUARTER[year] };
  });
  const total = {
    title: "Total",
    due: "",
    rent: sumOf(payments, (each) => each.rent),
    services: sumOf(payments, (each) => each.services),
  };
  return [...payments, total].map(({ title, due, rent, services }) => [
    title,
    due,
    ...[rent, services, rent + services].map(dollars),
  ]);
}

function schedule(sheet: Sheet, rows: string[][]): void {
  ruledTable(sheet, columnsAt(2, 162, 270, 360, 450), ["Period", "Due date", "Rent", "Services", "Amount due"], rows);
}

function firstPage(sheet: Sheet): void {
  sheet.text(LEFT, 96, TITLE, { font: "bold", size: 24, color: NAVY });
  sheet.y = 106;
  sheet.paragraph(
    "The Lessor lets the premises described below to the Lessee, who takes them for the term and at the rent set out " +
      "in this agreement. This is a specimen: its parties, premises and figures are made up.",
  );
  sheet.heading("1. Key terms");
  keyValues(sheet, [
    ["Commencement", "1 January 2027"],
    ["Term", "36 months"],
    ["Security deposit", "$13,380.00"],
    ["Rent review", "3% on each anniversary"],
    ["Notice period", "90 days, in writing"],
  ]);
  sheet.heading("2. Premises");
  sheet.paragraph("The premises are the three units below, with the shared use of the lobby and the loading dock.");
  groupedTable(
    sheet,
    columnsAt(2, 162, 270, 360, 450),
    ["Unit", "Use", "Area (sq ft)", "Monthly", "Annual"],
    "Rent in year 1",
    unitRows(),
  );
  sheet.y += 6;
  sheet.heading("3. Payments");
  sheet.paragraph(
    "Rent and the service charge are paid quarterly in advance. A payment that falls due on a weekend or a public " +
      "holiday is due on the next working day.",
  );
  schedule(sheet, scheduleRows().slice(0, QUARTERS_ON_FIRST_PAGE));
}

function secondPage(sheet: Sheet): void {
  schedule(sheet, scheduleRows().slice(QUARTERS_ON_FIRST_PAGE));
  sheet.y += 6;
  sheet.heading("4. Service charge");
  sheet.paragraph("The service charge is fixed for each year of the term, in dollars, and is made up as follows.");
  borderlessTable(sheet, columnsAt(1, 270, 360, 450), [
    ["Service", "2027", "2028", "2029"],
    ["Cleaning of common areas", "3,120", "3,260", "3,400"],
    ["Heating and lighting", "2,880", "3,010", "3,150"],
    ["Building insurance", "2,200", "2,290", "2,370"],
    ["Less: energy rebate", "(400)", "(400)", "(400)"],
    ["Total", ...SERVICES_BY_QUARTER.map((quarterly) => figure(4 * quarterly))],
  ]);
  sheet.y += 6;
  sheet.heading("5. Execution");
  sheet.paragraph(
    "This agreement binds the parties once both have signed it. It can be changed only in writing, and each party " +
      "keeps one signed copy.",
  );
  sheet.y += 76;
  signatureLine(sheet, LEFT, "Lessor");
  signatureLine(sheet, RIGHT - 180, "Lessee");
  signature(sheet, LEFT + 14, sheet.y - 9);
  seal(sheet, WIDTH / 2, sheet.y - 18, "COMMON SEAL OF THE LESSOR • ", "2026");
}

// Without dates in its metadata, the file is the same each time it is drawn.
const pdf = await PDFDocument.create({ updateMetadata: false });
pdf.setTitle(TITLE);
const fonts: Fonts = {
  body: await pdf.embedFont(StandardFonts.TimesRoman),
  sans: await pdf.embedFont(StandardFonts.Helvetica),
  bold: await pdf.embedFont(StandardFonts.HelveticaBold),
};
[firstPage, secondPage].forEach((draw, index, pages) => {
  const sheet = new Sheet(pdf.addPage([WIDTH, HEIGHT]), fonts);
  draw(sheet);
  sheet.text(LEFT, HEIGHT - 40, `${TITLE} (specimen)`, { size: 8, color: GREY });
  sheet.text(RIGHT, HEIGHT - 40, `Page ${index + 1} of ${pages.length}`, { size: 8, color: GREY, align: "right" });
});
await writeFile(new URL("../examples/lease.pdf", import.meta.url), await pdf.save());
