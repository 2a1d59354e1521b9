import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { fixture, note, register, workspace } from "../support/command.ts";
import { image, pdf, text } from "../support/pdf.ts";
import { type RedisServer, type S3Server, startRedis, startS3, until } from "../support/services.ts";

let redis: RedisServer;
beforeAll(async () => {
  redis = await startRedis();
});
afterAll(() => redis?.stop());
beforeEach(async () => {
  await redis.client.flushall();
});

const fleet = (files: Parameters<typeof workspace>[0], env = {}) =>
  workspace(files, { GRIDWRIGHT_REDIS: redis.url, ...env });
const inHand = () => redis.client.llen("{gridwright}:default:active");
const done = () => redis.client.zcard("{gridwright}:default:completed");

test("adding twice does the work once, unless the input or its output changed", async () => {
  const { run, put, path, list } = fleet({ "in/a.pdf": note("A"), "in/b.pdf": note("B"), "in/c.pdf": note("C") });
  const add = async () => (await run("queue add in --out-dir out")).stderr;
  expect(await add()).toBe("3 jobs added, 0 already in the queue\n");
  expect(await add()).toBe("0 jobs added, 3 already in the queue\n");
  expect(await run("queue work --drain")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("3 files, 3 pages"),
  });
  expect(list("out")).toEqual(["a.md", "b.md", "c.md"]);
  put("in/a.pdf", note("Changed"));
  rmSync(path("out/b.md"));
  expect(await add()).toBe("2 jobs added, 1 already in the queue\n");
});

test("inputs of one name, added at different times, never share an output", async () => {
  const { run, read } = fleet({ "a/x.pdf": note("First"), "b/x.pdf": note("Second") });
  for (const folder of ["a", "b", "b"]) await run(`queue add ${folder} --out-dir out`);
  expect((await run("queue work --drain")).stderr).toContain("2 files");
  expect([read("out/x.md"), read("out/x-2.md")]).toEqual([
    expect.stringContaining("First"),
    expect.stringContaining("Second"),
  ]);
});

test("a passing fault is retried and a bad PDF is not, and status gives the cause", async () => {
  const { run, start, path, read, put, lines } = fleet({
    "in/good.pdf": note("Words"),
    "in/bad.pdf": "Only words",
    out: "a file in the way",
  });
  await run("queue add in --out-dir out");
  const worker = start("queue work --drain");
  await until(() => worker.stderr.includes("it will be retried"));
  rmSync(path("out"));
  const { code, stderr } = await worker.ended;
  expect(code).toBe(1);
  expect(stderr.match(/bad\.pdf/g)).toHaveLength(1);
  expect(read("out/good.md")).toContain("Words");
  const status = await run("queue status --report report.jsonl");
  expect(status.stdout).toMatch(/^0 waiting, 0 in hand, 0 to retry, 1 done, 1 failed\n.*bad\.pdf: .*not a PDF.*\n$/);
  expect(lines("report.jsonl")).toMatchObject([{ error: { code: "not-pdf" } }, { status: "converted", pages: 1 }]);

  put("in/bad.pdf", note("Mended"));
  expect((await run("queue retry")).stderr).toBe("1 job queued again\n");
  expect((await run("queue work --drain")).code).toBe(0);
  expect(read("out/bad.md")).toContain("Mended");
});

test("SIGTERM finishes the job in hand, and takes no other", async () => {
  const { run, start, list, path } = fleet({ "in/a.pdf": register(300), "in/b.pdf": note("Words") });
  await run("queue add in --out-dir out");
  const worker = start("queue work --jobs 1");
  await until(async () => (await inHand()) > 0);
  worker.child.kill("SIGTERM");
  expect(await worker.ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Redis") });
  expect(existsSync(path("out")) && list("out")).toEqual(["a.md"]);
  expect((await run("queue status")).stdout).toBe("1 waiting, 0 in hand, 0 to retry, 1 done, 0 failed\n");
});

test("SIGTERM in the middle of writing lets the writing end", async () => {
  const pictures = pdf(
    Array.from({ length: 60 }, () => text(72, 100, "The site is shown below.") + image(72, 130, 300, 300)),
  );
  const { run, start, list, path } = fleet({ "a.pdf": pictures });
  await run("queue add a.pdf --out-dir out --furniture keep");
  const worker = start("queue work");
  await until(() => existsSync(path("out")), 1);
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);
  expect(list("out")).toHaveLength(61);
});

test("Redis never holds a password or a document's text", async () => {
  const files = {
    "locked.pdf": fixture("locked.pdf"),
    "plain.pdf": note("Confidential"),
    "saved.json": "Confidential",
  };
  const { run, list } = fleet(files, { GRIDWRIGHT_PASSWORD: "open-sesame" });
  expect((await run("queue add locked.pdf --out-dir out --password open-sesame")).code).toBe(2);
  await run("queue add locked.pdf plain.pdf saved.json --out-dir out");
  await run("queue work --drain");
  expect(list("out")).toEqual(["locked.md", "plain.md"]);
  const stored = readdirSync(redis.folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".aof"),
  );
  const everyWrite = stored.map((name) => readFileSync(join(redis.folder, name), "latin1")).join("");
  expect(everyWrite).toContain("plain.pdf");
  expect(everyWrite).not.toMatch(/sesame|Confiden/);
});

test("a Redis that may evict jobs, or that refuses the password, is an error of one line", async () => {
  const { run } = fleet({ "a.pdf": note("Words") });
  await redis.client.config("SET", "maxmemory", "1gb", "maxmemory-policy", "allkeys-lru");
  const evicting = await run("queue add a.pdf --out-dir out");
  await redis.client.config("SET", "maxmemory", "0", "maxmemory-policy", "noeviction");
  expect(evicting).toMatchObject({ code: 1, stderr: expect.stringMatching(/^[^\n]*set it to noeviction\n$/) });
  const refused = await run(`queue status --redis ${redis.url.replace("//", "//nobody:hunter2@")}`);
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gridwright: cannot use Redis at [^\n]*\n$/),
  });
  expect(refused.stderr).not.toContain("hunter2");
});

describe("with S3", () => {
  let s3: S3Server;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3?.stop());
  const upload = (Key: string, Body: Uint8Array) =>
    s3.client.send(new PutObjectCommand({ Bucket: s3.bucket, Key, Body }));
  const download = async (Key: string) =>
    (await s3.client.send(new GetObjectCommand({ Bucket: s3.bucket, Key }))).Body.transformToString();

  test("a run outlives a killed worker and a restart of Redis, and equals a local run", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 24 }, (_, i) => [`in/année ${i % 2}/${i}.pdf`, register(10, i)]),
    );
    const { run, start, contents } = fleet(files, s3.env);
    for (const [name, bytes] of Object.entries(files)) await upload(name, bytes);
    await upload("in-other/stray.pdf", note("Beside the folder"));
    expect((await run("queue add s3://archive/in --out-dir s3://archive/out --to md,json")).stderr).toContain(
      "24 jobs added",
    );
    await run("queue add in --out-dir shared --to md,json");

    const [victim, survivor] = [1, 2].map(() => start("queue work --drain --jobs 1 --takeover 2"));
    await until(async () => (await done()) > 1 && (await inHand()) === 2);
    victim.child.kill("SIGKILL");
    await redis.crash();
    expect(await done()).toBeLessThan(48);
    expect((await survivor.ended).code).toBe(0);

    expect((await run("queue status")).stdout).toBe("0 waiting, 0 in hand, 0 to retry, 48 done, 0 failed\n");
    await run("in --out-dir local --to md,json");
    const local = contents("local");
    expect(Object.keys(local)).toHaveLength(48);
    expect(contents("shared")).toEqual(local);
    for (const [name, content] of Object.entries(local)) expect(await download(`out/${name}`)).toBe(content);
  });

  test("a listing goes on past its first thousand keys", async () => {
    const empty = new Uint8Array();
    for (let start = 0; start < 1000; start += 50)
      await Promise.all(Array.from({ length: 50 }, (_, i) => upload(`many/${start + i}.txt`, empty)));
    await upload("many/last.pdf", note("The last key"));
    const { run, read } = fleet({}, s3.env);
    expect((await run("s3://archive/many/ --out-dir out")).code).toBe(0);
    expect(read("out/last.md")).toContain("The last key");
    expect(await run("s3://archive/many/absent.pdf")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^gridwright: s3:.*cannot read it.*\n$/),
    });
  });
});
