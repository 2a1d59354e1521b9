/** Real servers for tests and benchmarks. They listen on loopback, and contact nothing else. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { Redis } from "ioredis";
import { findProgram } from "./programs.ts";

const LOOPBACK = "127.0.0.1";
const PARTS = ["s3", "master", "volume", "filer"];
const PATIENCE_MS = 90_000;

/** Tries until the attempt neither throws nor gives false. */
export async function until(attempt: () => unknown, pauseMs = 20): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(pauseMs)) {
    try {
      if ((await attempt()) !== false) return;
      if (Date.now() > deadline) throw new Error(`it never held that ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

export interface RedisServer {
  url: string;
  client: Redis;
  folder: string;
  /** Kills it without warning, and starts it again from its append-only file. */
  crash(): Promise<void>;
  stop(): Promise<void>;
}

export async function startRedis(): Promise<RedisServer> {
  const folder = mkdtempSync(join(tmpdir(), "gridwright-redis-"));
  const [port] = await freePorts(1);
  const args = ["--bind", LOOPBACK, "--port", `${port}`, "--dir", folder, "--save", "", "--appendonly", "yes"];
  const start = (): ChildProcess => spawn(findProgram("redis"), args, { stdio: "ignore" });
  let child = start();
  const client = new Redis(port, LOOPBACK).on("error", () => {});
  await until(() => client.ping());
  return {
    url: `redis://${LOOPBACK}:${port}`,
    client,
    folder,
    async crash() {
      await kill(child);
      child = start();
      await until(() => client.ping());
    },
    async stop() {
      client.disconnect();
      await kill(child);
      rmSync(folder, { recursive: true });
    },
  };
}

export interface S3Server {
  bucket: string;
  client: S3Client;
  /** Leaves the SDK nothing to look up. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

export async function startS3(): Promise<S3Server> {
  const folder = mkdtempSync(join(tmpdir(), "gridwright-s3-"));
  const ports = await freePorts(8);
  const [accessKeyId, secretAccessKey, region, bucket] = ["test-key", "test-secret", "us-east-1", "archive"];
  const identity = {
    name: "test",
    credentials: [{ accessKey: accessKeyId, secretKey: secretAccessKey }],
    actions: ["Admin"],
  };
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));
  const args = [
    ...PARTS.flatMap((part, i) => [`-${part}.port=${ports[2 * i]}`, `-${part}.port.grpc=${ports[2 * i + 1]}`]),
    ...[`-ip=${LOOPBACK}`, `-ip.bind=${LOOPBACK}`, "-master.telemetry=false", "-master.peers=none"],
    ...[
      "-dir=.",
      "-master.volumeSizeLimitMB=64",
      "-volume.max=32",
      "-volume.minFreeSpace=100MiB",
      "-filer.localSocket=filer.sock",
    ],
    ...["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock"],
  ];
  const offline = { AWS_EC2_METADATA_DISABLED: "true", HOME: folder };
  const child = spawn(findProgram("seaweedfs"), ["server", ...args], { cwd: folder, env: offline, stdio: "ignore" });
  const endpoint = `http://${LOOPBACK}:${ports[0]}`;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const credentials = { accessKeyId, secretAccessKey };
  const client = new S3Client({ endpoint, region, credentials, forcePathStyle: true, defaultsMode: "standard" });
  const stop = async (): Promise<void> => {
    client.destroy();
    await kill(child);
    for (const [i, part] of PARTS.entries())
      rmSync(`/tmp/seaweedfs-${part}-grpc-${ports[2 * i]}.sock`, { force: true });
    rmSync(folder, { recursive: true });
  };
  try {
    await until(() => client.send(new CreateBucketCommand({ Bucket: bucket })), 200);
    await until(() => client.send(new PutObjectCommand({ Bucket: bucket, Key: "ready", Body: "ready" })), 200);
  } catch (error) {
    await stop();
    throw error;
  }
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: region,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
  };
  return { bucket, client, env, stop };
}
