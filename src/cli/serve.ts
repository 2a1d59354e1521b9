import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { causeOf } from "./failure.ts";

const LOOPBACK = "127.0.0.1";

/** Serves a folder to this machine alone, and gives its URL. Nothing is ever uploaded: the app converts in the browser. */
export async function serve(folder: string, port: number): Promise<string> {
  const files = sirv(folder, { etag: true, maxAge: 0 });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.method === "GET" || request.method === "HEAD") files(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    throw new Error(`cannot listen on port ${port}: ${causeOf(error)}; choose another with --port`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
