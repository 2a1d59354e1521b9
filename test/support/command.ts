/** Runs the built command in a scratch folder. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { line, pdf, text } from "./pdf.ts";

export const COMMAND = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

export interface Running {
  child: ChildProcessWithoutNullStreams;
  stdout: string;
  stderr: string;
  ended: Promise<{ code: number | null; signal: string | null; stdout: string; stderr: string }>;
}

/** The command's environment is `env` alone, so that no setting of the machine reaches it. */
export function workspace(files: Record<string, string | Uint8Array> = {}, env: Record<string, string> = {}) {
  const root = mkdtempSync(join(tmpdir(), "gridwright-test-"));
  const children: Running[] = [];
  onTestFinished(async () => {
    for (const { child } of children) child.kill("SIGKILL");
    await Promise.all(children.map(({ ended }) => ended));
    rmSync(root, { recursive: true });
  });
  const path = (name: string) => join(root, name);
  const put = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);

  function start(args: string | string[], input: Uint8Array | string = ""): Running {
    const words = typeof args === "string" ? args.split(" ").filter(Boolean) : args;
    const child = spawn(process.execPath, [COMMAND, ...words], { cwd: root, env });
    const ended = once(child, "close").then(([code, signal]) => ({
      code,
      signal,
      stdout: running.stdout,
      stderr: running.stderr,
    }));
    const running: Running = { child, stdout: "", stderr: "", ended };
    for (const name of ["stdout", "stderr"] as const)
      child[name].setEncoding("utf8").on("data", (data) => (running[name] += data));
    child.stdin.on("error", () => {}).end(input);
    children.push(running);
    return running;
  }

  const read = (name: string) => readFileSync(path(name), "utf8");
  const list = (folder: string) =>
    readdirSync(path(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => !name.startsWith(".") && statSync(join(path(folder), name)).isFile())
      .sort();
  return {
    path,
    put,
    read,
    list,
    start,
    run: (args: string | string[], input?: Uint8Array | string) => start(args, input).ended,
    contents: (folder: string) => Object.fromEntries(list(folder).map((name) => [name, read(join(folder, name))])),
    lines: (name: string) =>
      read(name)
        .split("\n")
        .filter(Boolean)
        .map((entry) => JSON.parse(entry)),
  };
}

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

export const note = (words: string) => pdf(text(72, 100, words));

/** A ruled table on every page, with figures that differ from page to page. */
export function register(pageCount: number, first = 0) {
  const rows = Array.from({ length: 30 }, (_, row) => row);
  const xs = [72, 190, 310, 430, 540];
  const y = (row: number) => 100 + 18 * row;
  const rules =
    [...rows, 30].map((row) => line(72, y(row), 540, y(row))).join("") +
    xs.map((x) => line(x, y(0), x, y(30))).join("");
  const cells = (page: number) =>
    rows.flatMap((row) =>
      xs
        .slice(1)
        .map((x, column) =>
          text(x - 6, y(row) + 13, `${first + page * 1000 + row * 4 + column}.50`, { align: "right" }),
        ),
    );
  return pdf(Array.from({ length: pageCount }, (_, page) => rules + cells(page).join("")));
}
