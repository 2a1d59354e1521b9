import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, linkSync, lstatSync, rmSync, statSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { convert, toMarkdown } from "../../src/index.ts";
import { fixture, note, register, workspace } from "../support/command.ts";
import { documentOf, tableOf } from "../support/documents.ts";
import { image, pdf, stream, text } from "../support/pdf.ts";
import { until } from "../support/services.ts";

const illustrated = pdf(text(72, 100, "The plan of the site is shown below.") + image(72, 130, 300, 300));
const twoTables = fixture("cases/side-by-side-tables.pdf");

describe("one file", () => {
  test("goes to standard output as the library writes it, with the summary on standard error", async () => {
    const bytes = register(1);
    const { code, stdout, stderr } = await workspace({ "a.pdf": bytes }).run("a.pdf");
    expect(code).toBe(0);
    expect(stdout).toBe(toMarkdown(await convert(bytes, { name: "a.pdf" })));
    expect(stderr).toMatch(/^1 file, 1 page, 1 table, 0 objects; coverage: \d+ represented, .* 0 failed\n$/);
  });

  test("comes from standard input, in silence with --quiet", async () => {
    const result = await workspace().run("- --quiet --pages 2", pdf([text(72, 99, "First"), text(72, 99, "Second")]));
    expect(result).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("Second") });
    expect(result.stdout).not.toContain("First");
  });

  test("takes its format from the output's extension, or from --to", async () => {
    const { run, read } = workspace({ "a.pdf": register(1) });
    await Promise.all(
      ["-o new/a.xlsx", "-o a.CSV", "-o a.txt --to html --fragment"].map((rest) => run(`a.pdf ${rest}`)),
    );
    expect(read("new/a.xlsx")).toMatch(/^PK/);
    expect(read("a.CSV")).toContain("4.50,5.50,6.50,7.50");
    expect(read("a.txt")).toContain("pdf-table--lattice");
    expect(read("a.txt")).not.toContain("<html");
  });

  test("says when an option belongs to a format that is not written", async () => {
    const { run } = workspace({ "a.pdf": note("Words") });
    expect((await run("a.pdf -q --fragment")).stderr).toContain("--fragment does nothing without --to html");
    expect((await run("a.pdf -q --fragment --out-dir out --to md,html")).stderr).toBe("");
  });

  test("is a saved document by its content, whatever its name and line ends", async () => {
    const { run, put } = workspace({ "a.pdf": note("Words") });
    const saved = `\ufeff${(await run("a.pdf --to json")).stdout.replaceAll("\n", "\r\n")}`;
    for (const name of ["A.JSON", "a.json.txt", "-"]) {
      put(name, saved);
      expect((await run(`${name} --to gfm`, saved)).stdout).toBe("Words\n");
    }
  });

  test("gives several tables on standard output one byte order mark, at the start", async () => {
    const tables = ["Oak", "Zoë", "Åsa"].map((name, i) => tableOf([[name, "x"]], { id: `p1-t${i + 1}` }));
    const { run } = workspace({ "a.json": JSON.stringify(documentOf(tables)) });
    expect((await run("a.json --to csv")).stdout).toBe("\ufeffOak,x\n\nZoë,x\n\nÅsa,x\n");
  });

  test("says when a sheet became several files, or none", async () => {
    const { run, list } = workspace({ "two.pdf": twoTables, "none.pdf": note("Words alone") });
    expect((await run("two.pdf -q -o out/t.csv")).stderr).toContain("2 tables, one to a file");
    expect((await run("none.pdf -q -o out/n.xlsx")).stderr).toContain("no table, so nothing was written");
    expect(list("out")).toEqual(["t.p1-t1.csv", "t.p1-t2.csv"]);
  });

  test("applies a decisions file, and names one that is wrong", async () => {
    const bytes = register(1);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const decisions = [{ type: "dismiss-table", page: 1, box: [72, 100, 540, 640] }];
    const { run } = workspace({
      "a.pdf": bytes,
      "d.json": JSON.stringify({ version: 1, sha256, decisions }),
      "bad.json": "{",
    });
    expect((await run("a.pdf --decisions d.json")).stderr).toContain("0 tables");
    expect(await run("a.pdf --decisions bad.json")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("bad.json: not a decisions file"),
    });
  });
});

describe("crops", () => {
  test("are files beside an output, inside a whole HTML page, and absent from standard output", async () => {
    const { run, read, list } = workspace({ "a.pdf": illustrated });
    const [piped] = await Promise.all([run("a.pdf"), run("a.pdf --out-dir out --to md,html")]);
    expect(piped.stdout).not.toContain("![");
    expect(list("out")).toEqual(["a.assets/p1-v1.png", "a.html", "a.md"]);
    expect(read("out/a.md")).toContain("(a.assets/p1-v1.png)");
    expect(read("out/a.html")).toContain("data:image/png;base64,");
  });

  test("are not written beside a pipe, which stays a pipe", async () => {
    const { run, path } = workspace({ "a.pdf": illustrated });
    execFileSync("mkfifo", [path("pipe.md")]);
    const [piped] = await Promise.all([readFile(path("pipe.md"), "utf8"), run("a.pdf -o pipe.md")]);
    expect(piped).toContain("The plan of the site");
    expect([statSync(path("pipe.md")).isFIFO(), existsSync(path("pipe.assets"))]).toEqual([true, false]);
  });

  test("follow a saved document to its new place", async () => {
    const { run, contents, path } = workspace({ "a.pdf": illustrated });
    await run("a.pdf --out-dir first --to json,md,html");
    rmSync(path("a.pdf"));
    expect((await run("first/a.json --out-dir second --to json,md,html")).code).toBe(0);
    const [first, second] = ["first", "second"]
      .map(contents)
      .map((all) => ({ ...all, "a.json": JSON.parse(all["a.json"]) }));
    expect(second).toEqual(first);
    expect(await run("first/a.json --pages 1")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("needs the PDF"),
    });
  });

  test("are never taken from a path that a saved document chooses", async () => {
    const document = await convert(illustrated);
    document.visuals[0].asset = "../private.assets/key.png";
    const { run } = workspace({ "in/a.json": JSON.stringify(document), "private.assets/key.png": "private" });
    const { code, stdout } = await run("in/a.json --assets embed");
    expect(code).toBe(0);
    expect(stdout).not.toContain("base64");
  });
});

describe("exit codes", () => {
  test.each([
    ["empty.pdf", /is empty/],
    ["words.pdf", /not a PDF/],
    ["locked.pdf", /password/],
    ["absent.pdf", /no such file/],
    ["long.pdf --limit pages=1", /pages limit of 1; raise it with --limit pages=N/],
  ])("%s gets one line that names the file and the cause, and 1", async (args, cause) => {
    const { run, path } = workspace({
      "empty.pdf": "",
      "words.pdf": "Only words",
      "locked.pdf": fixture("locked.pdf"),
      "long.pdf": register(2),
    });
    const { code, stderr } = await run(`${args} -o out.md`);
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^gridwright: ${args.split(" ")[0]}: [^\\n]+\\n$`));
    expect(stderr).toMatch(cause);
    expect(existsSync(path("out.md"))).toBe(false);
  });

  test.each([
    ["", /missing required argument/],
    ["a.pdf --to word", /"word" is not one of md/],
    ["a.pdf --jobs 0", /whole number/],
    ["a.pdf --limit speed=1", /"speed" is not one of/],
    ["a.pdf --pages x", /not a page range/],
    ["a.pdf a.pdf", /need --out-dir/],
    ["a.pdf --to md,json", /need --out-dir/],
    ["a.pdf -o a.txt", /add --to/],
    ["a.pdf --assets files", /needs -o/],
    ["a.pdf --resume", /needs --out-dir/],
    ["nothing --out-dir out", /no PDF in nothing/],
  ])("`%s` is bad usage, and 2", async (args, message) => {
    const result = await workspace({ "a.pdf": note("Words"), "nothing/a.txt": "" }).run(args);
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  });

  test("a page that cannot be read is marked, the rest is written, and 1", async () => {
    const objects = { 10: stream("not deflated at all", "/Filter /FlateDecode") };
    const bytes = pdf([text(72, 100, "Readable"), { content: "", entries: "/Contents 10 0 R" }], { objects });
    const { code, stdout, stderr } = await workspace({ "a.pdf": bytes }).run("a.pdf --ocr off");
    expect(code).toBe(1);
    expect(stdout).toMatch(/Readable[\s\S]*failed/);
    expect(stderr).toContain("page 2 could not be read in full");
  });

  test("an unread scan is a warning, and with --strict a failure", async () => {
    const { run } = workspace({ "scan.pdf": pdf(image(0, 0, 612, 792)) });
    expect(await run("scan.pdf --ocr off -q")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("no text was read from scanned page 1"),
    });
    expect((await run("scan.pdf --ocr off --strict")).code).toBe(1);
  });
});

describe("nothing is lost or leaked", () => {
  test("an input is never overwritten, under any of its names", async () => {
    const { run, path, read } = workspace({ "a.pdf": note("Words"), "a.json": "decisions" });
    symlinkSync("a.pdf", path("soft.md"));
    linkSync(path("a.pdf"), path("hard.md"));
    const before = read("a.pdf");
    const attempts = [
      "-o ./a.pdf --to md",
      "-o soft.md",
      "-o hard.md",
      "--report other.pdf",
      "--out-dir . --to json --decisions a.json",
    ];
    for (const result of await Promise.all(attempts.map((rest) => run(`a.pdf ${rest}`)))) {
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("would be overwritten") });
    }
    expect([read("a.pdf"), read("a.json")]).toEqual([before, "decisions"]);
  });

  test("an output that is replaced keeps its link and its permissions", async () => {
    const { run, path, read } = workspace({ "a.pdf": note("Words"), "private.md": "old" });
    chmodSync(path("private.md"), 0o600);
    symlinkSync("private.md", path("link.md"));
    await run("a.pdf -o link.md");
    expect(read("private.md")).toContain("Words");
    expect(lstatSync(path("link.md")).isSymbolicLink()).toBe(true);
    expect(statSync(path("private.md")).mode & 0o777).toBe(0o600);
  });

  test("the password comes from the environment, and is written nowhere", async () => {
    const files = { "in/a.pdf": fixture("locked.pdf"), "in/b.pdf": fixture("locked.pdf") };
    const { run, read } = workspace(files, { GRIDWRIGHT_PASSWORD: "open-sesame" });
    const { code, stderr } = await run("in --out-dir out --to md,json --report report.jsonl");
    expect(code).toBe(0);
    const written = ["out/a.md", "out/a.json", "out/.gridwright-journal", "report.jsonl"].map(read).join("");
    expect(written + stderr + (await run("--help")).stdout).not.toContain("sesame");
    expect((await run("in/a.pdf --password guess")).stderr).toMatch(/password/);
  });

  test("a name cannot command the terminal", async () => {
    expect((await workspace().run(["a\u001b[2J\n.pdf"])).stderr).toMatch(/^gridwright: a \[2J \.pdf: [^\n]*\n$/);
  });

  test("a closed pipe is quiet", async () => {
    const { child, ended } = workspace({ "a.pdf": register(20) }).start("a.pdf --to json -q");
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });

  test("Ctrl-C is quiet, and leaves only whole files", async () => {
    const bytes = register(5);
    const { start, list, read, path } = workspace(
      Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`in/${i}.pdf`, bytes])),
    );
    const { child, ended } = start("in --out-dir out --to json -q");
    await until(() => existsSync(path("out/0.json")));
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
    for (const name of list("out"))
      expect([name.split(".")[1], JSON.parse(read(`out/${name}`)).pages.length]).toEqual(["json", 5]);
  });
});

test("inspect writes the overlay", async () => {
  const { run, read } = workspace({ "a.pdf": register(1) });
  expect(await run("inspect a.pdf -o overlay.html")).toMatchObject({ code: 0, stderr: "" });
  expect(read("overlay.html")).toContain("p1-t1");
});

test("app serves its own folder, on loopback, for reading only", async () => {
  const { start, run } = workspace();
  const server = start("app --port 0");
  await Promise.race([once(server.child.stdout, "data"), server.ended]);
  const url = new URL(/http\S+/.exec(server.stdout)[0]);
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("Gridwright");
  expect((await fetch(`${url}..%2fcli.cjs`)).status).toBe(404);
  expect((await fetch(url, { method: "POST", body: "x" })).status).toBe(405);
  expect(await run(`app --port ${url.port}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("choose another with --port"),
  });
});
