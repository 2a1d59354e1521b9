import { existsSync, rmSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { progressLine } from "../../src/cli/progress.ts";
import { note, register, workspace } from "../support/command.ts";
import { pdf, stream } from "../support/pdf.ts";
import { until } from "../support/services.ts";

/** Forms that each draw the next one ten times: a million million calls. */
function endless() {
  const form = (depth: number) =>
    stream(
      depth < 12 ? "/X Do ".repeat(10) : "",
      `/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X ${11 + depth} 0 R >> >>`,
    );
  const objects = Object.fromEntries(Array.from({ length: 13 }, (_, depth) => [10 + depth, form(depth)]));
  return pdf({ content: "/X Do", resources: "/XObject << /X 10 0 R >>" }, { objects });
}

test("folders keep their layout, and give only their PDFs", async () => {
  const names = [
    "in/a.pdf",
    "in/2024/Relevé de compte.PDF",
    "in/._a.pdf",
    "in/notes.txt",
    "elsewhere/c.pdf",
    "b.v2.pdf",
  ];
  const { run, list, path } = workspace(Object.fromEntries(names.map((name) => [name, note("Words")])));
  symlinkSync("../elsewhere", path("in/linked"));
  symlinkSync("..", path("in/2024/loop"));
  expect((await run("in b.v2.pdf ./in/a.pdf --out-dir out")).code).toBe(0);
  expect(list("out")).toEqual(["2024/Relevé de compte.md", "a.md", "b.v2.md", "linked/c.md"]);
});

test("pictures in a folder are not passed over in silence, unless they are crops or named too", async () => {
  const pictures = { "in/scan.TIF": "", "in/b/page.jpg": "", "in/a.assets/p1-v1.png": "", "in/._c.png": "" };
  const { run } = workspace({ "in/a.pdf": note("Words"), ...pictures });
  expect(await run("in --out-dir out -q")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("passed over in/b/page.jpg and 1 more picture:"),
  });
  expect((await run("in in/scan.TIF in/b/page.jpg --out-dir out")).stderr).not.toContain("passed over");
});

test("inputs of one name never share an output", async () => {
  const files = {
    "a/x.pdf": note("First"),
    "b/X.pdf": note("Second"),
    "b/X-2.pdf": note("Third"),
    "b/x.gfm.pdf": note("Fourth"),
  };
  const { run, read, list } = workspace(files);
  expect((await run("a b --out-dir out --to md,gfm")).stderr).toContain("b/X.pdf: another input has the same name");
  expect(list("out")).toHaveLength(8);
  expect(
    ["x.md", "X-3.md", "X-2.md", "x.gfm-2.md"].map((name) => /First|Second|Third|Fourth/.exec(read(`out/${name}`))[0]),
  ).toEqual(["First", "Second", "Third", "Fourth"]);
});

test("a file that fails, hangs or fills the heap costs only itself, and the report says why", async () => {
  const files = { "in/1.pdf": "", "in/2.pdf": register(1), "in/3.pdf": endless(), "in/4.pdf": note("Words") };
  const { run, list, lines, put } = workspace(files);
  const unbounded = "--limit marksPerPage=9000000000000000 --limit decompressedBytes=9000000000000000";
  expect((await run(`in --out-dir out --jobs 1 --limit seconds=3 ${unbounded} --report report.jsonl`)).code).toBe(1);
  expect(list("out")).toEqual(["2.md", "4.md"]);
  expect(lines("report.jsonl")).toMatchObject([
    { input: "in/1.pdf", status: "failed", error: { code: "empty" } },
    { status: "converted", pages: 1, tables: 1, objects: 0, coverage: { failed: 0 }, seconds: expect.any(Number) },
    { status: "failed", error: { code: "limit", message: expect.stringContaining("seconds") } },
    { status: "converted" },
  ]);

  put("in/3.pdf", pdf("9 9 1 1 re f\n".repeat(400_000)));
  const { stderr } = await run("in --out-dir second --jobs 1 --memory 32");
  expect(stderr).toContain("in/3.pdf: over the memory limit of 32 MB; raise it with --memory");
  expect(list("second")).toEqual(["2.md", "4.md"]);
});

test("one job or four, the bytes are the same", async () => {
  const { run, contents } = workspace({
    "in/long.pdf": register(300),
    "in/a.pdf": register(2),
    "in/b.pdf": note("Words"),
  });
  for (const jobs of [1, 4]) expect((await run(`in --out-dir out${jobs} --to md,json --jobs ${jobs}`)).code).toBe(0);
  expect(contents("out4")).toEqual(contents("out1"));
});

test("a batch that was killed converts only the remainder when resumed", async () => {
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`in/${100 + i}.pdf`, register(2, i)]));
  const { start, run, path, lines, contents } = workspace(files);
  const first = start("in --out-dir out --jobs 1");
  await until(() => existsSync(path("out/105.md")), 2);
  first.child.kill("SIGKILL");
  await first.ended;
  const written = statSync(path("out/100.md")).ino;

  expect((await run("in --out-dir out --jobs 1 --resume --report report.jsonl")).code).toBe(0);
  const skipped = lines("report.jsonl").map((line) => line.skipped === true);
  expect(skipped.indexOf(false)).toBeGreaterThanOrEqual(5);
  expect(skipped.slice(skipped.indexOf(false))).not.toContain(true);
  expect(statSync(path("out/100.md")).ino).toBe(written);
  await run("in --out-dir whole");
  expect(contents("out")).toMatchObject(contents("whole"));
});

test("resuming does again whatever changed: content, options or output", async () => {
  const { run, put, path, lines } = workspace(
    Object.fromEntries([..."abcd"].map((name) => [`in/${name}.pdf`, note(name)])),
  );
  const redone = async (options = "") => {
    await run(`./in --out-dir out --jobs 1 --resume --report report.jsonl ${options}`);
    return lines("report.jsonl")
      .flatMap((line) => (line.skipped ? [] : line.input.at(-5)))
      .join("");
  };
  await run("in --out-dir out");
  put("in/a.pdf", note("z"));
  rmSync(path("out/b.md"));
  put("out/c.md", "cut short");
  expect(await redone()).toBe("abc");
  expect(await redone()).toBe("");
  expect(await redone("--furniture keep")).toBe("abcd");
  expect(await redone()).toBe("abcd");
});

test("progress gives files, pages a second and the time left at the pace of real work", () => {
  const advance = { fileCount: 100, filesDone: 50, filesSkipped: 40, pagesDone: 950 };
  expect(progressLine(advance, [{ done: 50, count: 100 }], 21)).toBe(
    "[##########----------] 50/100 files, 47.6 pages/s, 0:01:39 left",
  );
  const alone = { fileCount: 1, filesDone: 0, filesSkipped: 0, pagesDone: 0 };
  expect(progressLine(alone, [{ done: 5, count: 20 }], 10)).toBe(
    "[#####---------------] 5/20 pages, 0.5 pages/s, 0:00:30 left",
  );
});

test("a small file starts no thread, and a batch no more than it has files", async () => {
  const { run } = workspace({ "a.pdf": note("A"), "b.pdf": note("B") }, { NODE_DEBUG: "worker" });
  const threads = async (args: string) => (await run(args)).stderr.match(/create new worker/g)?.length ?? 0;
  expect(await threads("a.pdf --jobs 8")).toBe(0);
  expect(await threads("a.pdf b.pdf --out-dir out --jobs 8")).toBe(2);
});
