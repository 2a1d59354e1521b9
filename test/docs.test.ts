/** Runs the manual's examples against the built package. Every PDF that they name is the example lease. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { parseDecisions } from "../src/index.ts";
import { COMMAND, workspace } from "./support/command.ts";
import { nodesIn, parsePdfmd } from "./support/markdown.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path: string) => readFileSync(join(root, path), "utf8");
const markdownIn = (folder: string) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
const lease = readFileSync(join(root, "examples/lease.pdf"));

/** These serve until they are stopped, or need a server or another package. Their own tests start them. */
const NEEDS_SET_UP = /^gridwright (app|mcp|queue)\b|:\/\/|--lang\b/;

function folderFor(code: string) {
  const decisions = { version: 1, sha256: createHash("sha256").update(lease).digest("hex"), decisions: [] };
  const space = workspace({ "bin/gridwright": `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n` });
  chmodSync(space.path("bin/gridwright"), 0o755);
  mkdirSync(space.path("node_modules"));
  symlinkSync(root, space.path("node_modules/gridwright"));
  for (const [name] of code.matchAll(/(?<![\w/.-])\w[\w/-]*\.pdf\b/g)) space.put(name, lease);
  for (const [name] of code.matchAll(/(?<=\s)\w[\w/-]*\/(?=\s|$)/g)) space.put(`${name}lease.pdf`, lease);
  for (const [, name] of code.matchAll(/--decisions (\w[\w.-]*)/g)) space.put(name, JSON.stringify(decisions));
  const env = { PATH: `${space.path("bin")}:/usr/bin:/bin` };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: space.path("."), env, encoding: "utf8", stdio: "pipe" });
  return { ...space, run };
}

function checkShell(code: string) {
  const { run } = folderFor(code);
  for (const written of code.replaceAll("\\\n", " ").split("\n")) {
    const line = written
      .replace(/(^|\s)#.*/, "")
      .replace(/^(npx gridwright|npm start( --)?)/, "gridwright")
      .trim();
    const script = /^npm run (?:-s |--silent )?([\w:-]+)/.exec(line)?.[1];
    if (script) expect(JSON.parse(read("package.json")).scripts).toHaveProperty([script]);
    if (!/(^|\| )gridwright /.test(line)) continue;
    if (!NEEDS_SET_UP.test(line)) expect(() => run("sh", "-c", line), line).not.toThrow();
    else {
      const help = run("gridwright", ...(/gridwright (app|mcp|queue \w+)/.exec(line)?.[1].split(" ") ?? []), "--help");
      for (const [flag] of line.matchAll(/--[a-z-]+/g)) expect(help, line).toContain(flag);
    }
  }
}

function checkScript(code: string) {
  const { put, run } = folderFor(code);
  put("example.mjs", transformSync(code, { loader: "ts" }).code);
  expect(() => run(process.execPath, "example.mjs"), code).not.toThrow();
}

async function checkJson(code: string) {
  if ("decisions" in JSON.parse(code)) expect((await parseDecisions(code)).decisions).not.toEqual([]);
}

describe.each([...markdownIn("."), ...markdownIn("docs")])("%s", (page) => {
  test("its examples work and its links lead somewhere", async () => {
    const tree = parsePdfmd(read(page));
    for (const { lang, value } of nodesIn(tree, "code")) {
      if (lang === "sh") checkShell(value);
      else if (lang === "json") await checkJson(value);
      else if (/^[jt]s$/.test(lang) && value.includes('from "gridwright')) checkScript(value);
    }
    const targets = [...nodesIn(tree, "link"), ...nodesIn(tree, "image")].map(({ url }) => url.replace(/#.*/, ""));
    expect(targets.filter((target) => !target.includes(":") && !existsSync(join(root, dirname(page), target)))).toEqual(
      [],
    );
  });
});
