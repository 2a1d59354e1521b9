import { spawn } from "node:child_process";
import { once } from "node:events";

/** Has a `gridwright` command serve the app on a free port while `use` lasts. */
export async function withApp<T>([program, ...args]: string[], use: (url: string) => Promise<T>): Promise<T> {
  const server = spawn(program, [...args, "app", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [greeting] = await once(server.stdout, "data");
    return await use(`${/http\S+/.exec(`${greeting}`)}`);
  } finally {
    server.kill();
  }
}
