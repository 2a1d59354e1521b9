import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const CONDA_PREFIX = fileURLToPath(new URL("../../.tools", import.meta.url));

interface Program {
  /** The environment variable that may give its path. */
  setting: string;
  names: string[];
  debian?: string;
  conda?: string;
}

const PROGRAMS = {
  chromium: { setting: "CHROMIUM", names: ["chromium", "chromium-browser", "google-chrome"], debian: "chromium" },
  redis: { setting: "REDIS_SERVER", names: ["redis-server", "valkey-server"], debian: "redis-server" },
  seaweedfs: { setting: "WEED", names: ["weed"], conda: "seaweedfs" },
} satisfies Record<string, Program>;
type ProgramName = keyof typeof PROGRAMS;

function onPath(names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(CONDA_PREFIX, "bin")];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const locate = ({ setting, names }: Program): string | undefined => process.env[setting] || onPath(names);

/** The path of a program that tests need. Without it they fail; they are never skipped. */
export function findProgram(name: ProgramName): string {
  const program: Program = PROGRAMS[name];
  const path = locate(program);
  if (path) return path;
  const source = program.debian ? `Debian's ${program.debian}` : `conda-forge's ${program.conda}`;
  throw new Error(`This test needs ${program.names[0]}: install ${source}, or set ${program.setting} to its path.`);
}

/** Installs what is missing, where that takes no password. */
export function installPrograms(): void {
  const missing = Object.values<Program>(PROGRAMS).filter((program) => !locate(program));
  const run = (command: string, ...args: string[]): unknown =>
    spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  const debian = missing.flatMap((program) => program.debian ?? []);
  if (debian.length && process.getuid?.() === 0 && onPath(["apt-get"])) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...debian);
  }
  const conda = missing.flatMap((program) => program.conda ?? []);
  const manager = onPath(["micromamba", "mamba", "conda"]);
  if (conda.length && manager) run(manager, "create", "-y", "-q", "-p", CONDA_PREFIX, "-c", "conda-forge", ...conda);
}
