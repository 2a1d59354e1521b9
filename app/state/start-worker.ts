import workerPath from "../worker/main.ts?worker&url";

/**
 * A worker that is loaded from a URL takes its security policy from that response's headers, which a static host does
 * not send. One that starts from a blob is bound by the page's policy.
 */
const loader = new Blob([`import ${JSON.stringify(new URL(workerPath, location.href).href)};`], {
  type: "text/javascript",
});
const loaderUrl = URL.createObjectURL(loader);

export const startWorker = (): Worker => new Worker(loaderUrl, { type: "module" });
